import { realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { saveState } from '@actions/core';
import type { CheckoutSettings } from '../checkout/checkout.ts';
import type { KeepRules } from '../checkout/kept.ts';
import { restoreWorkspace, swappedWorkspace } from '../checkout/swap.ts';
import type { ConfigFile } from '../config/load.ts';
import type { Log } from '../model/log.ts';
import { type BaselineAccess, type Context, cloneOf } from './context.ts';

/** Call it before anything is read from the workspace: a job that was killed may have left another commit there. */
export function recoverWorkspace(context: Pick<Context, 'job' | 'inputs'>, log: Log): void {
  const top = swappedWorkspace(context.inputs.directory) ?? cloneOf(context);
  if (top) restoreWorkspace(top, log, { newJob: true });
}

function keepRules(top: string, { job }: Context, access: BaselineAccess, file?: ConfigFile): KeepRules | undefined {
  const { target, ancestry } = access;
  const pull = job.payload.pull_request;
  const ownPull = pull?.head.repo?.full_name === job.repository && pull.base.ref === target.branch;
  if (target.role !== 'baseline' && !ownPull) return undefined;
  return {
    isBaseline: async (commit) => commit === (await target.base()) || (await ancestry.distance(commit)) !== undefined,
    definitions: [join(top, '.github'), ...(file ? [realpathSync(resolve(job.workspace, file.path))] : [])],
  };
}

/** How the action gets and runs other commits. `file` is the config. */
export function checkoutSettings(context: Context, access: BaselineAccess, file?: ConfigFile): CheckoutSettings {
  const token = { server: new URL(context.job.repositoryUrl).origin, value: context.inputs.token };
  const top = cloneOf(context);
  if (!top) return { token };
  saveState('clone', top);
  return { token, swap: true, keep: keepRules(top, context, access, file) };
}
