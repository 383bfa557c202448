// Preloaded into a process, this writes its CPU time, wall time and peak memory to a file when it exits.
const { writeFileSync } = require('node:fs');

process.on('exit', () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const usage = { cpu: (userCPUTime + systemCPUTime) / 1e6, wall: process.uptime(), mib: maxRSS / 1024 };
  if (!process.argv[1].endsWith('post.js')) writeFileSync(process.env.USAGE_FILE, JSON.stringify(usage));
});
