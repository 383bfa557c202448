import type { BuildFolder } from '../checkout/checkout.ts';
import { isWithin, pathWithin } from '../checkout/files.ts';
import { type Package, type RequirementChanges, wasImported, withDependencies } from '../checkout/packages.ts';
import type { NamedValues } from '../model/causes.ts';
import { quote } from '../model/text.ts';

/** The ways in which pip leaves a side with the other's packages. Each gives the cause and the remedy. */

/** A side whose build did not replace a package that was copied out of the workspace, as by `pip install .`. */
export function keptHeadsPackage(
  packages: readonly Package[],
  workspace: Pick<BuildFolder, 'top' | 'products'>,
  differing: readonly string[],
): string | undefined {
  const kept = packages.find(({ name, origin }) => {
    const source = origin && !origin.editable ? pathWithin(workspace.top, origin.path) : undefined;
    if (source === undefined || packages.find((one) => one.name === name)?.origin !== origin) return false;
    return (
      workspace.products.some((path) => isWithin(path, source)) || differing.some((path) => isWithin(source, path))
    );
  });
  return (
    kept &&
    `the Python package ${quote(kept.name)} was installed from the workspace, so both sides would run that copy. Make \`build\` install it again, as \`pip install --force-reinstall --no-deps\` does, or install it with \`pip install -e\``
  );
}

/** The head, built again in an environment that both use, is left with a version that the base's build put there. */
export function lostScreenedPackage(
  versions: Record<'screened' | 'base' | 'now', NamedValues>,
  { repinned, dropped }: RequirementChanges,
): string | undefined {
  const changed = [...repinned, ...dropped];
  const { screened, base, now } = versions;
  const name = Object.keys(now).find(
    (one) => now[one] !== screened[one] && now[one] === base[one] && (screened[one] || changed.includes(one)),
  );
  return (
    name &&
    `the head was measured with ${quote(name)} ${screened[name] ?? 'absent'}, and its \`build\` leaves the base's ${now[name]} installed. Install into a virtual environment, of which each side gets its own copy`
  );
}

/**
 * Both sides have one version of a package whose requirement changed. `recorded` are the baseline's versions: where it
 * has that version too, the change of requirement changed nothing.
 */
export function sharedChangedPackage(
  versions: Record<'base' | 'head', NamedValues> & { recorded: NamedValues | undefined },
  changed: readonly string[],
  installed: readonly Package[],
): string | undefined {
  const { base, head, recorded = {} } = versions;
  const moved = changed.filter((one) => head[one] && recorded[one] !== head[one]);
  const name = withDependencies(moved, installed).find(
    (one) =>
      base[one] === head[one] && (moved.includes(one) || (recorded[one] && head[one] && recorded[one] !== head[one])),
  );
  if (!name) return undefined;
  const before = recorded[name] ? `, where the baseline has ${recorded[name]}` : '';
  return `the requirements changed, and yet both sides have ${quote(name)} ${head[name]}${before}. Pin it with \`==\`, or install from a lock file, so that each commit gets its own version`;
}

/** The base's environment began as the head's, and an engine uses many a package just because it is installed. */
export function usedAddedPackage(
  inBase: readonly Package[],
  added: readonly string[],
  recorded: NamedValues | undefined,
): string | undefined {
  const isNew = (name: string): boolean => !!recorded && !recorded[name];
  const names = withDependencies(added.filter(isNew), inBase).filter(isNew);
  const used = inBase.find((one) => names.includes(one.name) && wasImported(one));
  return (
    used &&
    `the base imported ${quote(used.name)}, which only the head requires. Make \`build\` remove what is not required, as \`uv sync\` does, or create the virtual environment anew`
  );
}
