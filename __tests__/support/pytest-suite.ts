import { join, resolve } from 'node:path';

/** What scripts/install-tools.sh installs. */
export const PYTEST_BIN = join(resolve(import.meta.dirname, '../..'), '.tools/pytest/bin');

/** Appends the node id of every test that runs to the file `$TOP/executions`. */
export const COUNTING_CONFTEST = `import os

def pytest_runtest_call(item):
    with open(os.environ["TOP"] + "/executions", "a") as log:
        log.write(item.nodeid + "\\n")
`;
