/** Where progress goes. No text given to it can issue a workflow command. */
export interface Log {
  info(line: string): void;
  warn(line: string): void;
  /** Relays what a child process printed, in pieces that need not be whole lines. */
  output(text: string): void;
}
