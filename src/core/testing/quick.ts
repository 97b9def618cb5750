/** `npm test` leaves out the longest tests, and those that repeat another in a second task. Naming a suite runs it whole. */
export const IS_QUICK = process.env.KITH_TESTS === 'quick';
