package infer

import (
	"slices"
	"testing"

	"github.com/sweepscope/sweepscope/data/table"
	"github.com/sweepscope/sweepscope/model"
	"github.com/sweepscope/sweepscope/model/metric"
	"github.com/sweepscope/sweepscope/model/recipe"
	"github.com/sweepscope/sweepscope/model/unit"
)

func asFlags(t *testing.T, flags ...string) []recipe.Mapping {
	t.Helper()
	var facts []model.Fact
	for _, flag := range flags {
		facts = append(facts, model.Fact{Name: recipe.As, Value: flag})
	}
	corrections, err := recipe.FromFlags(facts)
	if err != nil {
		t.Fatal(err)
	}
	return recipe.New(corrections...).Mappings
}

func TestNothingOverridesTheNameThatAUserGave(t *testing.T) {
	for _, c := range []struct{ against, table, as, name, values string }{
		{against: "the header", table: "ttft_ms / 5", as: "ttft_ms=e2e", name: "e2e", values: "5"},
		{against: "a column of that name", table: "x|model / a|b", as: "x=model", name: "model", values: "a"},
		{against: "a column of its own name", table: "watts|x / 1|2", as: "x=watts", name: "watts", values: "2"},
		{against: "uneven lengths", table: "isl / 1020 / 1024", as: "isl=ctx", name: "context", values: "1020|1024"},
		{against: "fractions", table: "users / 7.6", as: "users=c", name: "concurrency", values: "7.6"},
		{against: "round rates", table: "qps / 2 / 4", as: "qps=rps", name: "rps", values: "2|4"},
		{against: "other states", table: "mode / eager", as: "mode=cache", name: "cache", values: "eager"},
		{against: "a version's header", table: "build / 8k", as: "build=ctx", name: "context", values: "8000"},
		{
			against: "an identity", table: "tok/s|rps|osl / 2000|2|100",
			as: "tok/s=output_tps", name: "output_tps", values: "2000",
		},
	} {
		t.Run(c.against, func(t *testing.T) {
			named := columnOf(t, draftOf(t, rawTable(c.table), asFlags(t, c.as)...), c.name)
			expectValues(t, named, c.values)
			expectGround(t, named.Why().Meaning, model.ByUser, "named by --as")
			expectMarked(t, named, false)
		})
	}
}

func TestNothingOverridesTheUnitThatAUserGave(t *testing.T) {
	for _, c := range []struct{ against, table, as, values, reason string }{
		{against: "the header", table: "ttft_ms / 2", as: "ttft_ms=ttft:s", values: "2000", reason: "s by --as"},
		{against: "an identity", table: "x|user_tps / 0.02|50", as: "x=tpot:ms", values: "0.02", reason: "read as ms"},
		{against: "small shares", table: "kv / 0.5", as: "kv=kv_usage:%", values: "0.5", reason: "read as %"},
		{against: "other cells", table: "x / 5 ms / 2", as: "x=ttft:s", values: "5|2000", reason: "read as s"},
	} {
		t.Run(c.against, func(t *testing.T) {
			first := draftOf(t, rawTable(c.table), asFlags(t, c.as)...).Columns[0]
			expectValues(t, first, c.values)
			expectGround(t, first.Why().Unit, model.ByUser, c.reason)
			expectMarked(t, first, false)
		})
	}
}

func TestAUsersRoleAndDirectionOutrankTheVocabulary(t *testing.T) {
	said := recipe.Mapping{Header: "errors", Role: metric.Dimension, Better: metric.Higher, Place: "sweepscope.yaml"}
	c := columnOf(t, draftOf(t, rawTable("errors / 1"), said), "errors")
	expectGround(t, c.Why().Role, model.ByUser, "made a dimension by sweepscope.yaml")
	if c.Role() != metric.Dimension || c.Better() != metric.Higher {
		t.Errorf("got %+v", c.Info())
	}
}

func TestAUserOutranksAToolAndALayoutsGuess(t *testing.T) {
	raw := rawTable("itl|system / |a")
	raw.Fields[0].Known = &model.Info{Name: "itl", Unit: unit.Millisecond, Sources: []string{"inter_token"}}
	raw.Fields[0].SetNumber(0, 2)
	raw.Fields[1].Guess = "the keys may name systems"
	d := draftOf(t, raw, asFlags(t, "itl=tpot:s", "system=host")...)
	tpot := columnOf(t, d, "tpot")
	expectValues(t, tpot, "2000")
	expectMarked(t, columnOf(t, d, "host"), false)
	if !slices.Equal(tpot.Sources(), []string{"itl", "inter_token"}) {
		t.Errorf("it no longer answers to its old names, but to %q", tpot.Sources())
	}
}

func TestAMappingFindsItsColumnByHeaderOrElseByWhatItWouldBeCalled(t *testing.T) {
	mappings := asFlags(t, "concurrency=slots")
	expectNames(t, draftOf(t, rawTable("users|Concurrency / 1|2"), mappings...), "concurrency", "slots")
	expectNames(t, draftOf(t, rawTable("users|watts / 1|2"), mappings...), "slots", "watts")
}

func TestTheFirstMappingOfAHeaderWins(t *testing.T) {
	expectNames(t, draftOf(t, rawTable("users / 1"), asFlags(t, "users=tp", "users=dp")...), "tp")
}

func TestWhatAUserLeavesOpenIsStillInferred(t *testing.T) {
	c := draftOf(t, rawTable("x|user_tps / 0.02|50"), asFlags(t, "x=tpot")...).Columns[0]
	expectValues(t, c, "20")
	expectGround(t, c.Why().Meaning, model.ByUser, "named by --as")
	expectGround(t, c.Why().Unit, model.ByEvidence, "fits the stream speed")
}

func TestAMappingThatCallsItselfAGuessIsShownAsOne(t *testing.T) {
	said := recipe.Mapping{Header: "x", Name: "ttft", Unit: unit.Millisecond, Inferred: "the header was lost"}
	c := columnOf(t, draftOf(t, rawTable("x / 5"), said), "ttft")
	expectGround(t, c.Why().Meaning, model.ByGuess, "the header was lost")
	expectMarked(t, c, true)
}

func TestTextCannotBeMappedOntoANumber(t *testing.T) {
	_, err := Tables([]*table.Table{rawTable("x / fast / slow")}, recipe.Recipe{Mappings: asFlags(t, "x=ttft")})
	if err == nil || err.Error() != `x cannot be ttft: it holds text, such as "fast"` {
		t.Errorf("got %v", err)
	}
}
