import { git, headCommit, originOf } from './git.ts';

const MAX_TITLES = 20_000;

/** The web address of a remote, without its credentials. Empty for a path, or an alias of ssh's config. */
export function webAddress(remote: string): string {
  const url = remote.replace(/^(?:[^@/]+@)?([^:/]+):(?!\/\/)/, 'ssh://$1/');
  if (!URL.canParse(url)) return '';
  const { protocol, origin, hostname, pathname } = new URL(url);
  const site = protocol.startsWith('http') ? origin : `https://${hostname.replace(/^ssh\./, '')}`;
  return hostname.includes('.') ? site + pathname.replace(/(\.git)?\/*$/, '') : '';
}

/** What a clone can tell the history page of its commits. Outside git, nothing. */
export function describeClone(directory: string): { repositoryUrl: string; titles: Map<string, string> } {
  if (!headCommit(directory)) return { repositoryUrl: '', titles: new Map() };
  const lines = git(directory, 'log', '--all', `--max-count=${MAX_TITLES}`, '--format=%H%x00%s').split('\n');
  return {
    repositoryUrl: webAddress(originOf(directory)),
    titles: new Map(lines.map((line) => line.split('\0') as [string, string])),
  };
}
