// Keys for a list whose items have no identity or state, and that is only ever replaced whole.
export function keyed<Item>(items: Item[]): [number, Item][] {
    return [...items.entries()];
}
