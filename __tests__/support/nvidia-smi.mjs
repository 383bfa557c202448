// Stands in for nvidia-smi. Its state is in the folder given first: host.json, and one file for each locked or hot GPU.
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [folder, ...args] = process.argv.slice(2);
const file = (name) => join(folder, name);
const host = JSON.parse(readFileSync(file('host.json'), 'utf8'));
appendFileSync(file('calls'), `${args.join(' ')}\n`);

function end(code, ...lines) {
  writeFileSync(1, lines.map((line) => `${line}\n`).join(''));
  process.exit(code);
}

const after = (flag) => (args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined);
const fieldsOf = (flag) =>
  args
    .find((arg) => arg.startsWith(flag))
    ?.slice(flag.length)
    .split(',');
const bus = (gpu) => `00000000:1${gpu.index}:00.0`;
const lockFile = (gpu) => file(`locked-${gpu.index}`);

if (host.hangOn && args.join(' ').includes(host.hangOn)) {
  writeFileSync(file('hung'), String(process.pid));
  await new Promise((wake) => setTimeout(wake, 100_000));
}
if (host.failOn && args.join(' ').includes(host.failOn)) end(255, 'Failed to initialize NVML: Unknown Error');

const chosen = after('-i')?.split(',');
const gpus = host.gpus.filter((gpu) => !chosen || chosen.includes(gpu.uuid) || chosen.includes(String(gpu.index)));
if (gpus.length === 0) end(6, 'No devices were found');

function valuesOf(gpu) {
  const hot = existsSync(file(`hot-${gpu.index}`));
  const locked = existsSync(lockFile(gpu)) && !gpu.ignoresLock && readFileSync(lockFile(gpu), 'utf8');
  const mask = hot ? '0x0000000000000020' : (gpu.mask ?? '0x0000000000000001');
  return {
    index: gpu.index,
    uuid: gpu.uuid,
    name: gpu.name,
    'memory.total': gpu.memory,
    driver_version: host.driver ?? '550.54.15',
    ...(host.kmd && { kmd_version: host.kmd }),
    'mig.mode.current': gpu.mig ? 'Enabled' : '[N/A]',
    'clocks.sm': hot ? 420 : locked || 345,
    'clocks.max.sm': gpu.max ?? 1755,
    'temperature.gpu': hot ? 91 : 38,
    'power.limit': gpu.limit ?? '[N/A]',
    'memory.used': existsSync(file('used')) ? readFileSync(file('used'), 'utf8').trim() : 0,
    'power.draw': gpu.power ?? '212.40',
    'clocks_throttle_reasons.active': mask,
    'clocks_event_reasons.active': mask,
  };
}

function table(fields, rows, known) {
  const unknown = fields.find((field) => !known.includes(field) || host.lacks?.includes(field));
  if (unknown) end(2, `Field "${unknown}" is not a valid field to query.`, '');
  const lost = gpus.filter((gpu) => gpu.lost);
  end(
    lost.length > 0 ? 15 : 0,
    ...lost.map((gpu) => `Unable to determine the device handle for GPU${gpu.index}: ${bus(gpu)}: Unknown Error`),
    ...rows.map((row) => fields.map((field) => row[field]).join(', ')),
    ...(host.warning ? [host.warning] : []),
  );
}

const working = gpus.filter((gpu) => !gpu.lost);
if (fieldsOf('--query-gpu=')) table(fieldsOf('--query-gpu='), working.map(valuesOf), Object.keys(valuesOf(gpus[0])));
if (fieldsOf('--query-compute-apps=')) {
  const rows = working.flatMap((gpu) =>
    (gpu.processes ?? []).map(([pid, name]) => ({ gpu_uuid: gpu.uuid, pid, process_name: name })),
  );
  table(fieldsOf('--query-compute-apps='), rows, ['gpu_uuid', 'pid', 'process_name']);
}
if (args.includes('-L')) {
  const instances = (gpu) =>
    (gpu.mig ?? []).map(
      (profile, at) => `  MIG ${profile.padEnd(11)} Device  ${at}: (UUID: MIG-${gpu.index}${at}c0ffee-5a5a)`,
    );
  end(0, ...gpus.flatMap((gpu) => [`GPU ${gpu.index}: ${gpu.name} (UUID: ${gpu.uuid})`, ...instances(gpu)]));
}
if (!args.includes('-lgc') && !args.includes('-rgc')) end(2, 'Invalid combination of input arguments.');

const said = [];
for (const gpu of gpus) {
  if (gpu.denied) end(4, `The current user does not have permission to change clocks for GPU ${bus(gpu)}.`);
  if (gpu.unlockable) {
    said.push(`Setting locked GPU clocks is not supported for GPU ${bus(gpu)}.`, 'Treating as warning and moving on.');
  } else if (args.includes('-rgc')) {
    rmSync(lockFile(gpu), { force: true });
  } else {
    const [low, high] = after('-lgc').split(',');
    writeFileSync(lockFile(gpu), String(Math.round(high / 15) * 15));
    said.push(`GPU clocks set to "(gpuClkMin ${low}, gpuClkMax ${high})" for GPU ${bus(gpu)}`);
  }
}
end(0, ...said, 'All done.');
