export { enqueue, handleJob, type JobHandler } from "./job.ts";
export { JobRunner } from "./job-runner.ts";
export { type Chore, runWorker } from "./worker.ts";
