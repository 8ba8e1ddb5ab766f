/** A usual run must take under ten minutes on two cores. With this, tests run on both databases and with more cases. */
export const EVERYTHING = Boolean(process.env.ONRECORD_TEST_EVERYTHING);
