package folder

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

type files = map[string]string

func filling(content files) func(Put) error {
	return func(put Put) error {
		for name, text := range content {
			if err := put(name, []byte(text)); err != nil {
				return err
			}
		}
		return nil
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func plant(t *testing.T, dir string, content files) {
	t.Helper()
	for name, text := range content {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
}

// expect checks that dir holds these files and, but for the ledger, no others.
func expect(t *testing.T, dir string, sets ...files) {
	t.Helper()
	got, want := files{}, files{}
	for _, content := range sets {
		maps.Copy(want, content)
	}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || name == ledgerName {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		got[name] = string(text)
		return err
	}))
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds\n%v, want\n%v", got, want)
	}
}

var (
	first  = files{"index.html": "1", "gone.html": "1", "data/a.tsv": "1", "data/old/b.tsv": "1", "assets/site.css": "1"}
	second = files{"index.html": "2", "new.html": "2", "data/a.tsv": "2", "data/new/c.tsv": "2", "assets/site.css": "2"}
	theirs = files{"CNAME": "x", ".git/HEAD": "x", ".gitkeep": "", "paper.pdf": "x", "data/mine.csv": "x", "data/old/mine.txt": "x"}
)

func built(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "deep", "site")
	must(t, Replace(dir, nil, filling(first)))
	return dir
}

func TestOnlyGeneratedFilesAreReplacedOrRemoved(t *testing.T) {
	dir := built(t)
	plant(t, dir, theirs)
	must(t, Replace(dir, nil, filling(second)))
	expect(t, dir, second, theirs)
}

func TestANameThatABuildGaveUpBecomesTheUsers(t *testing.T) {
	dir := built(t)
	must(t, Replace(dir, nil, filling(second)))
	if _, err := os.Stat(filepath.Join(dir, "data/old")); err == nil {
		t.Error("an emptied folder stays")
	}
	plant(t, dir, files{"gone.html": "mine"})
	must(t, Replace(dir, nil, filling(second)))
	expect(t, dir, second, files{"gone.html": "mine"})
}

func TestAClashChangesNothing(t *testing.T) {
	for _, mine := range []string{"new.html", "data/new/c.tsv", "data/new", "new.html/inside"} {
		dir := built(t)
		plant(t, dir, files{mine: "mine"})
		err := Replace(dir, nil, filling(second))
		if err == nil || !strings.Contains(err.Error(), "no build wrote") || !strings.Contains(err.Error(), "new") {
			t.Errorf("%s: got %v", mine, err)
		}
		expect(t, dir, first, files{mine: "mine"})
	}
}

func TestNothingIsWrittenThroughALink(t *testing.T) {
	dir, elsewhere := built(t), t.TempDir()
	plant(t, elsewhere, files{"a.tsv": "mine"})
	must(t, os.RemoveAll(filepath.Join(dir, "data")))
	if err := os.Symlink(elsewhere, filepath.Join(dir, "data")); err != nil {
		t.Skip(err)
	}
	if Replace(dir, nil, filling(second)) == nil {
		t.Error("no clash")
	}
	expect(t, elsewhere, files{"a.tsv": "mine"})
}

func TestTheFolderItselfMayBeALink(t *testing.T) {
	dir, link := built(t), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(dir, link); err != nil {
		t.Skip(err)
	}
	must(t, Replace(link, nil, filling(second)))
	expect(t, dir, second)
}

func TestNoNameLeavesTheFolder(t *testing.T) {
	dir := built(t)
	plant(t, dir, theirs)
	plant(t, dir, files{"../outside": "x"})
	if Replace(dir, nil, filling(files{"../index.html": "2"})) == nil {
		t.Error("a name outside was accepted")
	}
	expect(t, dir, first, theirs)
	ledger := strings.ReplaceAll(string(ledgerText(set{"../outside": true, "CNAME": true, ".git/HEAD": true, "index.html": true})), "\n", "\r\n")
	plant(t, dir, files{ledgerName: ledger})
	must(t, Replace(dir, nil, filling(files{"index.html": "2"})))
	expect(t, dir, first, theirs, files{"index.html": "2"})
	_, err := os.Stat(filepath.Join(dir, "../outside"))
	must(t, err)
}

func TestAFailedBuildLeavesTheLastSite(t *testing.T) {
	failure := errors.New("failed")
	failing := func(put Put) error { return errors.Join(filling(second)(put), failure) }
	dir := built(t)
	if err := Replace(dir, nil, failing); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	expect(t, dir, first)
	fresh := filepath.Join(t.TempDir(), "site")
	_ = Replace(fresh, nil, failing)
	if _, err := os.Stat(fresh); err == nil {
		t.Error("a failed first build leaves a folder")
	}
}

func TestMovesAreUndoneIfOneFails(t *testing.T) {
	dir := t.TempDir()
	before := files{"a": "a", "b": "b", "c/d": "d"}
	plant(t, dir, before)
	at := func(name string) string { return filepath.Join(dir, name) }
	if apply([]move{{at("a"), at("b"), true}, {at("c"), at("e"), false}, {at("absent"), at("f"), false}}) == nil {
		t.Error("no error")
	}
	expect(t, dir, before)
	must(t, exchangeByRenames(at("a"), at("c")))
	expect(t, dir, files{"c": "a", "b": "b", "a/d": "d"})
}

func TestOfTwoBuildsAtOnceTheLaterWinsWhole(t *testing.T) {
	dir := built(t)
	err := Replace(dir, nil, func(put Put) error {
		must(t, put("index.html", []byte("3")))
		must(t, Replace(dir, nil, filling(second)))
		return nil
	})
	if err == nil {
		t.Error("the earlier build did not fail")
	}
	expect(t, dir, second)
}

func TestAKilledBuildLeavesTheLastSite(t *testing.T) {
	if dir := os.Getenv("CORRAL_KILLED_IN"); dir != "" {
		must(t, Replace(dir, nil, func(put Put) error {
			self, err := os.FindProcess(os.Getpid())
			return errors.Join(err, filling(second)(put), self.Kill())
		}))
	}
	dir := built(t)
	child := exec.Command(os.Args[0], "-test.run", t.Name())
	child.Env = append(os.Environ(), "CORRAL_KILLED_IN="+dir)
	if child.Run() == nil {
		t.Fatal("the build was not killed")
	}
	stages, _ := filepath.Glob(filepath.Join(dir, stagePrefix+"*"))
	if len(stages) != 1 {
		t.Fatalf("staging folders: %v", stages)
	}
	left := files{}
	for name, text := range second {
		left[filepath.Base(stages[0])+"/"+name] = text
	}
	expect(t, dir, first, left)
	must(t, Replace(dir, nil, filling(second)))
	expect(t, dir, second)
}

func TestReplaceFileSparesTheUsersFile(t *testing.T) {
	dir := t.TempDir()
	plant(t, dir, files{"mine.html": "mine", "report.html": "generated 1"})
	generated := func(head []byte) bool { return strings.HasPrefix(string(head), "generated") }
	for name, ok := range map[string]bool{"mine.html": false, ".": false, "report.html": true, "out/new.html": true} {
		if err := ReplaceFile(filepath.Join(dir, name), nil, []byte("generated 2"), generated); (err == nil) != ok {
			t.Errorf("%s: got %v", name, err)
		}
	}
	expect(t, dir, files{"mine.html": "mine", "report.html": "generated 2", "out/new.html": "generated 2"})
}

func TestAnInputIsSparedHoweverItIsNamed(t *testing.T) {
	for _, path := range []string{"gold/x.mrg", "data/../gold/x.mrg", "../link/x.mrg", "../x.link"} {
		dir := built(t)
		mine := files{"gold/x.mrg": "trees", stagePrefix + "1/y.mrg": "trees"}
		plant(t, dir, mine)
		if errors.Join(os.Symlink("site/gold", dir+"/../link"), os.Symlink("site/gold/x.mrg", dir+"/../x.link")) != nil {
			t.Skip("no symbolic links")
		}
		ledger, err := readLedger(dir)
		must(t, err)
		plant(t, dir, files{ledgerName: string(ledgerText(union(ledger, set{"gold/x.mrg": true})))})
		inputs := []string{dir + "/" + path, filepath.Join(dir, stagePrefix+"1/y.mrg")}

		err = Replace(dir, inputs, filling(files{"gold/x.mrg": "a page"}))
		if err == nil || !strings.Contains(err.Error(), "one of its inputs") {
			t.Errorf("%s: got %v", path, err)
		}
		if ReplaceFile(filepath.Join(dir, "gold/x.mrg"), inputs, nil, func([]byte) bool { return true }) == nil {
			t.Errorf("%s: the single file replaced it", path)
		}
		must(t, Replace(dir, inputs, filling(second)))
		expect(t, dir, second, mine)
	}
}
