// Package application holds the use cases.
package application

import "example.com/shop/internal/domain"

// Checkout stores the order and returns what is due.
func Checkout(order domain.Order, orders domain.Orders) (int, error) {
	return order.Total(), orders.Save(order)
}
