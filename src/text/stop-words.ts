/** English words that say nothing about a question's topic, folded and without apostrophes. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about after again all also am an and any anyone anything are arent as at be because been before being both but by
  can cannot cant could did didnt do does doesnt doing dont each else for from get gets getting got had has have having
  he her here hers him his how i id if im in into is isnt it its ive just many may me might much must my myself no nor
  not of off on once one only or other our ours out over own please same shall she should so some someone something such
  tell than that the their theirs them then there these they this those through to too until up us very was wasnt we
  were weve what whats when where which while who whom whose why will with wont would you your yours`.split(/\s+/),
);
