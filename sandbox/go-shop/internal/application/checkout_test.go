package application_test

import (
	"testing"

	"example.com/shop/internal/application"
	"example.com/shop/internal/infrastructure/memory"
	"example.com/shop/internal/testutil"
)

func TestCheckoutReturnsTheTotal(t *testing.T) {
	due, err := application.Checkout(testutil.SampleOrder(), &memory.Orders{})
	if due != 1450 || err != nil {
		t.Fatalf("got %d, %v", due, err)
	}
}
