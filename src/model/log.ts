export interface LogSection {
  output(text: string): void;
  close(): void;
}

/** Where progress goes. No text given to it can issue a workflow command. */
export interface Log {
  info(line: string): void;
  warn(line: string): void;
  /** Relays what a child process printed, in pieces that need not be whole lines. */
  output(text: string): void;
  /** For output that would bury the progress, such as a server's. It goes to a file or into a folded group. */
  section(title: string): LogSection;
}
