import type { FactName } from "./world.ts";

const list = (text: string): string[] => text.split(/,\s*/);

export const GIVEN_NAMES = list(
  "Amara, Bao, Celia, Dmitri, Esme, Farid, Greta, Hugo, Imani, Jonas, Keiko, Lucian, Maren, Nikhil, Odile, Pavel, Rania",
);
export const FAMILY_NAMES = list(
  "Abara, Bergstrom, Castell, Dufresne, Eze, Falk, Guerin, Halloran, Ishida, Jovanovic, Kessler, Lindqvist, Moreau, Nwosu, Oyelaran, Petrakis, Quiroga, Rasmussen, Sandoval",
);
export const NAME_STARTS = list("Alder, Brine, Copper, Dusk, Ember, Fern, Gale, Heron, Iron, Juniper, Kelp");
export const NAME_ENDS = list("field, wick, haven, gate, stone, mere, worth");
export const INDUSTRIES = list(
  "tidal turbines, vertical farms, hearing aids, cargo bicycles, school timetables, ceramic batteries, flood sensors, wool insulation, dental scanners, ferry ticketing",
);
export const FUNCTIONS = list("Ledger, Search, Routing, Archive, Identity, Pricing, Alerts");
export const TOPICS = list("pricing, hiring, roadmap, security, budget");
export const PASTIMES =
  list(`keeps bees on a rooftop, restores antique clocks, swims in the sea all winter, plays the cello in a quartet,
  bakes sourdough for neighbours, climbs frozen waterfalls, breeds rare orchids, writes detective novels,
  photographs distant galaxies, referees youth football, throws clay pots, sails a wooden dinghy, collects vinyl jazz records,
  volunteers at a dog shelter, runs desert ultramarathons, teaches chess to children, forages for wild mushrooms,
  brews cider in a shed, dances the tango, flies gliders`);

/** How a fact is put: {S} is the one that it lists, {O} the page that holds it. */
export const WORDINGS: Record<FactName, string[]> = {
  founders: [
    "{S} founded {O}.",
    "{O} was started by {S}.",
    "{S} is the founder of {O}.",
    "{O} began as an idea of {S}'s.",
  ],
  employees: [
    "{S} works at {O}.",
    "{S} is an engineer at {O}.",
    "{O} hired {S} last spring.",
    "{S} spends the working week at {O}.",
  ],
  investors: [
    "{S} invested in {O}.",
    "{O} is backed by {S}.",
    "{S} was an early investor in {O}.",
    "{S} took a slice of {O} in its first round.",
  ],
  advisors: ["{S} advises {O}.", "{S} is an adviser to {O}.", "{S} is the sounding board for {O}."],
  attendees: [
    "{S} presented the figures.",
    "{S} dialled in.",
    "{S} took the minutes.",
    "There were questions from {S}.",
  ],
  members: ["{S} is a member of {O}.", "{S} joined {O} in 2023.", "{S} is on {O}."],
  owners: ["{S} owns {O}.", "{O} is maintained by {S}.", "{S} looks after {O}.", "Pages about {O} wake {S}."],
  reports: ["{S} reports to {O}.", "{O} manages {S}.", "{S}'s manager is {O}."],
  dependents: ["{S} depends on {O}.", "{S} reads its data from {O}.", "{S} falls over when {O} does."],
};

/** Sentences that name the same pair and state no current fact. */
export const DECOYS: Partial<Record<FactName, string[]>> = {
  employees: ["{S} used to work at {O}.", "{S} left {O} in March 2022.", "{S} once bought a chair from {O}."],
  investors: ["{S} did not invest in {O}.", "{S} might invest in {O} one day."],
  attendees: ["{S} sent apologies.", "Someone will tell {S} afterwards."],
  owners: ["{S} no longer owns {O}."],
  dependents: ["{S} does not depend on {O}."],
};
