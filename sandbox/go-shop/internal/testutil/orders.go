// Package testutil holds example data for tests.
package testutil

import "example.com/shop/internal/domain"

// SampleOrder is an order of two items.
func SampleOrder() domain.Order {
	return domain.Order{Prices: []int{250, 1200}}
}
