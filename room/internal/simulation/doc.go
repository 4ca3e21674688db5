// Package simulation has only tests. They run the real hub, director, feed, queue and upkeep on a real data file, with a
// clock that they move, and so take events through deadlines and pauses of weeks.
package simulation
