// Shop checks one order out.
package main

import (
	"fmt"

	"example.com/shop/internal/application"
	"example.com/shop/internal/domain"
	"example.com/shop/internal/infrastructure/memory"
)

func main() {
	fmt.Println(application.Checkout(domain.Order{Prices: []int{990}}, &memory.Orders{}))
}
