// Preloaded into a process, this writes its CPU time, wall time and peak memory to a file when it exits.
const { existsSync, readFileSync, writeFileSync } = require('node:fs');

/** On Linux, `maxRSS` starts at the size of the parent, which here holds the sample and the stand-in for GitHub. */
function peakKib() {
  const status = '/proc/self/status';
  return existsSync(status) ? /VmHWM:\s*(\d+)/.exec(readFileSync(status, 'utf8'))[1] : process.resourceUsage().maxRSS;
}

process.on('exit', () => {
  const { userCPUTime, systemCPUTime } = process.resourceUsage();
  const usage = { cpu: (userCPUTime + systemCPUTime) / 1e6, wall: process.uptime(), mib: peakKib() / 1024 };
  if (!process.argv[1].endsWith('post.js')) writeFileSync(process.env.USAGE_FILE, JSON.stringify(usage));
});
