// Package domain holds the business rules.
package domain

// Order is what a customer buys.
type Order struct {
	Prices []int
}

// Total is the sum of the prices.
func (o Order) Total() int {
	total := 0
	for _, price := range o.Prices {
		total += price
	}
	return total
}

// Orders stores orders.
type Orders interface {
	Save(order Order) error
}
