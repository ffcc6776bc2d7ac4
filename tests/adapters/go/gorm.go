package main

import (
	"context"
	"os"

	flakeline "github.com/flakeline/flakeline/packages/go"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
)

type Order struct {
	ID   flakeline.ID `gorm:"primaryKey;autoIncrement:false" json:"id"`
	Item string       `json:"item"`
}

func (o *Order) BeforeCreate(tx *gorm.DB) (err error) {
	if o.ID == 0 { // GORM also calls this for an associated row that already exists.
		o.ID, err = ids.Next(tx.Statement.Context)
	}
	return err
}

type Line struct {
	ID      int
	OrderID flakeline.ID
	Order   Order
}

// withGORM saves two orders in a batch, refers to them, and prints them as it reads them back.
func withGORM(context.Context) {
	db := must(gorm.Open(postgres.Open(os.Getenv("FLAKELINE_STORE"))))
	check(db.AutoMigrate(&Order{}, &Line{}))

	orders := []Order{{Item: "tea"}, {Item: "milk"}}
	check(db.Create(&orders).Error)
	check(db.Create(&Line{Order: orders[1]}).Error)

	var tea Order
	var line Line
	check(db.First(&tea, orders[0].ID).Error)
	check(db.Preload("Order").First(&line).Error)
	printJSON([]Order{tea, line.Order})
}
