/** Keeps one user's flood of requests from reaching the bridge. */

/**
 * @param {number} most
 * @param {number} span In milliseconds.
 * @returns {(user: string, now: number) => boolean} Whether this is among the user's first `most` in the span.
 */
export function allowance(most, span) {
  /** @type {Map<string, number[]>} */
  const admitted = new Map();
  return (user, now) => {
    const recent = (admitted.get(user) ?? []).filter((time) => Math.abs(now - time) < span);
    if (recent.length < most) admitted.set(user, [...recent, now]);
    return recent.length < most;
  };
}
