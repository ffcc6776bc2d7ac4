module github.com/flakeline/flakeline/tests

go 1.24

require github.com/flakeline/flakeline/packages/go v0.0.0

require github.com/bwmarrin/snowflake v0.3.0

require github.com/relvacode/iso8601 v1.8.3

require github.com/sqids/sqids-go v0.4.1

replace github.com/flakeline/flakeline/packages/go => ../packages/go
