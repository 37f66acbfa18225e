// Package table names the table of positions.
package table

import (
	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/search/question"
)

// From is question.TableFrom.
const From = question.TableFrom

// Set is cache.Table.
type Set = cache.Table
