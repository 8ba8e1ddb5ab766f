/** The variables that select a new, empty database of the kind under test. */
export async function databaseEnv() {
  return {};
}
