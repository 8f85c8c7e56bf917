/** The descriptor on which a contained process can answer, a line at a time. */
export const ANSWERS = 3;
