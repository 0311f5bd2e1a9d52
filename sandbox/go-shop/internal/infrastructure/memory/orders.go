// Package memory keeps orders in memory.
package memory

import (
	"errors"

	"example.com/shop/internal/domain"
	"example.com/shop/internal/infrastructure/limits"
)

// Orders is a table of orders.
type Orders struct {
	rows []domain.Order
}

// Save adds a row.
func (o *Orders) Save(order domain.Order) error {
	if len(o.rows) >= limits.MaxRows {
		return errors.New("the table is full")
	}
	o.rows = append(o.rows, order)
	return nil
}
