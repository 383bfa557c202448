const KNOWN = new Set(
  `add-mask add-matcher add-path debug echo endgroup error group notice remove-matcher save-state set-env set-output
  stop-commands warning`.split(/\s+/),
);

const decode = (text) => text.replace(/%(0D|0A|3A|2C|25)/g, decodeURIComponent);

/** `::name key=value,...::data` after leading white space, or `##[name key=value;...]data` anywhere in the line. */
function* readings(line) {
  for (const [pattern, separator] of [
    [/^\s*::([^ ]+?)(?: (.*?))?::(.*)$/s, ','],
    [/##\[([^ \]]+)(?: ([^\]]*))?\](.*)$/s, ';'],
  ]) {
    const [, name, list = '', data] = pattern.exec(line) ?? [];
    if (!name) continue;
    const pairs = list.split(separator).flatMap((pair) => (pair.includes('=') ? [pair.split(/=(.*)/s, 2)] : []));
    const properties = Object.fromEntries(pairs.map(([key, value]) => [key, decode(value)]));
    yield { name: name.toLowerCase(), properties, data: decode(data) };
  }
}

/** The workflow commands that the runner would obey in a step's output. */
export function parseCommands(output) {
  const commands = [];
  let resume = null;
  for (const line of output.split(/\r\n|\r|\n/)) {
    const command = [...readings(line)].find(({ name }) => KNOWN.has(name) || name === resume);
    if (!command) continue;
    if (resume !== null) resume = command.name === resume ? null : resume;
    else if (command.name === 'stop-commands') resume = command.data.toLowerCase();
    else commands.push(command);
  }
  return { commands, stopped: resume !== null };
}

/** A file such as GITHUB_OUTPUT: `name=value` lines and `name<<DELIMITER` blocks. */
export function parseFileCommands(text) {
  const entries = text.matchAll(/^([^=\n]+?)<<(.+)\n([\s\S]*?)\n\2$|^([^=\n]+)=(.*)$/gm);
  return Object.fromEntries([...entries].map((match) => (match[1] ? [match[1], match[3]] : [match[4], match[5]])));
}
