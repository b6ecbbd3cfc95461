/** Whether anyone can see the Fatigue tab. In a fight it is often behind Chat, and then needs no work. */

/** One of these fires when the tab comes into sight in the sidebar. */
export const SIDEBAR_HOOKS = /** @type {const} */ (["changeSidebarTab", "collapseSidebar"]);

/** @returns {boolean} */
export function isTabInSight() {
  const { winded: tab, sidebar } = /** @type {any} */ (ui);
  return !!tab && ((tab.active && sidebar.expanded) || !!tab.popout);
}
