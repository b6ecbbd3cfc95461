/** The worker for slow work, such as a report, which would hold up play in the bridge's own. It only reads. */
import { Database } from "./database.mjs";
import { failure } from "./failure.mjs";
import { JournalFile } from "./journal-file.mjs";
import { JOURNAL, mount, plainData, startPython } from "./python.mjs";

const starting = startPython("jobs");

/**
 * @param {import("./built-in.d.ts").Task} task
 * @returns {Promise<unknown>}
 */
async function carryOut({ world, work, backup }) {
  const { pyodide, module } = await starting;
  mount(pyodide, backup ? JournalFile.of(backup) : await Database.briefly(world, (database) => database.load()));
  return plainData(backup ? module.fault_of_backup(JOURNAL, world) : module.run(work));
}

onmessage = ({ data: task }) => carryOut(task).then(
  (value) => postMessage({ value }),
  (error) => postMessage({ failed: failure("Crashed", error) }),
);
