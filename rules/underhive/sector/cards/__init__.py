"""The events that have been dealt, as other rules and views read them. `deck` deals them."""
