import { randomUUID } from 'node:crypto';
import type { Log, LogSection } from '../model/log.ts';

export interface JobLog extends Log {
  /** Lets the runner see commands again. Call it before anything else writes to standard output. */
  resume(): void;
}

/**
 * The runner obeys `::command::` at the start of a line and `##[command]` anywhere in one, so prefixing lines is not
 * enough. Foreign text is written while commands are stopped, under a token that no child can know.
 */
export function openJobLog(): JobLog {
  let token: string | undefined;
  let midLine = false;

  function output(text: string): void {
    if (!text) return;
    if (!token) {
      token = randomUUID();
      process.stdout.write(`::stop-commands::${token}\n`);
    }
    process.stdout.write(text);
    midLine = !text.endsWith('\n');
  }

  function resume(): void {
    if (token) process.stdout.write(`${midLine ? '\n' : ''}::${token}::\n`);
    [token, midLine] = [undefined, false];
  }

  function command(name: string, message: string): void {
    resume();
    // The runner decodes these three in a command's message.
    process.stdout.write(`::${name}::${message.replace(/[%\r\n]/g, encodeURIComponent)}\n`);
  }

  return {
    output,
    resume,
    info(line): void {
      resume();
      if (/::|##\[/.test(line)) output(`${line}\n`);
      else process.stdout.write(`${line}\n`);
      resume();
    },
    warn: (line): void => command('warning', line),
    section(title): LogSection {
      // A group hides all that is written while it is open, so the text waits for the section's end.
      const held: string[] = [];
      const close = (): void => {
        if (held.length === 0) return;
        command('group', title);
        output(held.splice(0).join(''));
        command('endgroup', '');
      };
      return { output: (text) => held.push(text), close };
    },
  };
}
