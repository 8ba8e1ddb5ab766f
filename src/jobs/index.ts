export { enqueue, handleJob, type JobHandler, type JobKind } from "./job.ts";
export { JobRunner } from "./job-runner.ts";
export { type Chore, runWorker } from "./worker.ts";
