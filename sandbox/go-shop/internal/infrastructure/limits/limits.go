// Package limits says how much the storage can take.
package limits

// MaxRows is the size of a table.
const MaxRows = 1000
