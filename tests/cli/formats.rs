//! JSON, JUnit, Markdown and HTML, with a name that tries to be markup.

use crate::harness::{Sandbox, column};
use serde_json::{Value, json};

const NAME: &str = "</script><b>|x|</b> & *\u{1b}[31m\n";
const SHOWN: &str = "a.toml#</script><b>|x|</b> & *\\u{1b}[31m\\n";

fn reported() -> (Sandbox, String) {
    let name = Value::from(NAME);
    let toml = format!(
        "[[puzzle]]\nn = 10\nexpected = 724\n[[puzzle]]\nname = {name}\nn = 4\nexpected = 3\n[[puzzle]]\nk = 2\nn = 100000\n"
    );
    let sandbox = Sandbox::with(&[("puzzles/a.toml", &toml), ("puzzles/b.txt", "4\n\u{1b}[2J\u{9b}")]);
    let stderr =
        sandbox.run("run -v --json r.json --junit r.xml --markdown r.md --html r.html").exits(2).stderr;
    (sandbox, stderr)
}

#[test]
fn the_terminal_gets_no_control_characters_and_the_csv_the_exact_name() {
    let (sandbox, stderr) = reported();
    assert!(
        stderr.contains(&crate::harness::with_slashes(SHOWN)) && !stderr.contains(['\u{1b}', '\u{9b}']),
        "{stderr}"
    );
    assert_eq!(column(&sandbox.read("results/puzzles.csv"), "puzzle")[1], format!("a.toml#{NAME}"));
}

#[test]
fn json_has_the_same_rows_with_counts_as_strings() {
    let report: Value = serde_json::from_str(&reported().0.read("r.json")).unwrap();
    let rows = report["rows"].as_array().unwrap();
    assert_eq!((&report["format"], rows.len(), rows[0].as_object().unwrap().len()), (&json!(1), 4, 18));
    assert_eq!(rows[1]["puzzle"], format!("a.toml#{NAME}"));
    let values = ["n", "k", "count", "expected", "blocked"].map(|name| rows[2][name].clone());
    assert_eq!(json!(values), json!(["100000", "2", "49998333348333300000", null, 0]));
    assert!(rows[2]["seconds"].is_number());
}

#[test]
fn junit_is_read_by_an_outside_parser() {
    let xml = reported().0.read("r.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    assert_eq!(
        ["tests", "failures", "errors"].map(|name| document.root_element().attribute(name).unwrap()),
        ["4", "1", "1"]
    );
    // All that junit-10.xsd of Jenkins's xunit plugin allows on the root.
    let names: Vec<&str> = document.root_element().attributes().map(|attribute| attribute.name()).collect();
    assert_eq!(names, ["name", "tests", "failures", "errors", "time"]);
    assert_eq!(document.root_element().first_element_child().unwrap().attribute("skipped"), Some("1"));
    let failure = document.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert_eq!(failure.attribute("message"), Some("expected 3, but counted 2"));
    assert_eq!(failure.parent().unwrap().attribute("name"), Some(SHOWN));
}

#[test]
fn junit_has_the_text_class_and_time_that_readers_look_for() {
    let sandbox = reported().0;
    sandbox.write("puzzles/c.txt", "5");
    sandbox.run("check --no-timings --junit r.xml").exits(2);
    let xml = sandbox.read("r.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let all = |tags: &[&str]| -> Vec<_> {
        document.descendants().filter(|node| tags.contains(&node.tag_name().name())).collect()
    };
    assert_eq!(all(&["failure", "error"]).len(), 3);
    assert!(all(&["failure", "error"]).iter().all(|node| node.text() == node.attribute("message")), "{xml}");
    assert!(all(&["testcase"]).iter().all(|node| node.has_attribute("classname")), "{xml}");
    assert!(
        all(&["testcase", "testsuite", "testsuites"]).iter().all(|node| node.has_attribute("time")),
        "{xml}"
    );
}

#[test]
fn the_page_does_not_search_a_board_that_timed_out_or_was_refused() {
    // The first solution of either would be found at once.
    let sandbox =
        Sandbox::with(&[("puzzles/a.txt", "timeout: 1ms\n20"), ("puzzles/b.toml", "n = 40\nk = 20")]);
    let page = sandbox.run("run --html -").exits(2).stdout;
    assert!(page.contains("2 boards drawn without a solution, as there is no count"));
    assert!(!page.contains(r##"fill="#111""##));
    assert!(page.ends_with("</html>\n"));
}

#[test]
fn markdown_leads_with_failures_and_keeps_its_table_whole() {
    let markdown = reported().0.read("r.md");
    let rows: Vec<&str> = markdown.lines().filter(|line| line.starts_with('|')).collect();
    assert_eq!(rows.len(), 6);
    assert!(rows.iter().all(|row| row.matches('|').count() == 9), "{markdown}");
    assert!(
        rows[2].starts_with(r"| fail | a.toml\#&lt;/script&gt;&lt;b&gt;&#124;x&#124;&lt;/b&gt; &amp; \*"),
        "{markdown}"
    );
}

#[test]
fn the_page_fetches_nothing_and_says_what_it_leaves_undrawn() {
    let page = reported().0.read("r.html");
    assert_eq!((page.matches("</script>").count(), page.matches("<svg").count()), (2, 3));
    assert!(!["<b>", "http:", "https:", " src=", "href=", "url("].iter().any(|text| page.contains(text)));
    assert!(page.contains("1 board wider than 64 not drawn"));
}

/// Loads the page with `steps` run after its own script, and returns all that they `record`.
#[cfg(unix)]
fn in_browser(sandbox: &Sandbox, steps: &str) -> Vec<String> {
    let script = format!(
        "<script>{{ const seen = [], $ = (s) => document.querySelector(s);
         const record = (s) => seen.push([...document.querySelectorAll(s)].slice(0, 4).map((e) => e.textContent).join());
         const set = (s, value, event) => {{ $(s).value = value; $(s).dispatchEvent(new Event(event)); }};
         {steps}; document.body.textContent = 'SEEN' + seen.map(encodeURIComponent).join(' ') + 'SEEN'; }}</script></body>"
    );
    sandbox.write("test.html", sandbox.read("r.html").replace("</body>", &script));
    let dom = sandbox.browse("--dump-dom", "test.html").stdout;
    let decode = |text: &str| {
        let (plain, escapes) = text.split_once('%').unwrap_or((text, ""));
        let unescape =
            |part: &str| format!("{}{}", char::from(u8::from_str_radix(&part[..2], 16).unwrap()), &part[2..]);
        plain.to_owned() + &escapes.split_terminator('%').map(unescape).collect::<String>()
    };
    dom.split("SEEN").nth(1).unwrap().split(' ').map(decode).collect()
}

#[cfg(unix)]
#[test]
#[ignore = "needs chromium"]
fn the_page_sorts_and_filters_in_a_browser() {
    let steps = "record('td.status'); $('th.count button').click(); record('td.count'); $('th.count button').click(); record('td.n');
        set('#filter', 'SCRIPT', 'input'); record('td.puzzle'); seen.push(document.querySelectorAll('tbody svg').length);
        set('#filter', '', 'input'); set('#status', 'pass', 'change'); record('td.count')";
    let seen = in_browser(&reported().0, steps);
    assert_eq!(
        seen,
        ["fail,error,unchecked,pass", ",2,724,49998333348333300000", "100000,10,4,", SHOWN, "1", "724"]
    );
}

#[cfg(unix)]
#[test]
#[ignore = "needs chromium"]
fn the_page_sorts_filters_and_pages_a_hundred_thousand_rows() {
    let sandbox = Sandbox::with(&[("puzzles/a.toml", "k = 2\nn = '1..100000'")]);
    sandbox.run("run --html r.html").exits(0);
    let steps = "$('#next').click(); record('#shown'); $('th.count button').click(); $('th.count button').click(); record('td.n');
        set('#filter', 'n=7777', 'input'); record('#shown')";
    assert_eq!(
        in_browser(&sandbox, steps),
        ["rows 101 to 200 of 100000", "100000,99999,99998,99997", "rows 1 to 11 of 11"]
    );
}

#[cfg(unix)]
#[test]
#[ignore = "needs chromium"]
fn the_page_shows_name_status_and_count_without_sideways_scrolling() {
    let long = format!(
        "name = '{}'\nk = 6\nn = 1000000000000000000\nexpected = '{}'",
        "長い名前_".repeat(20),
        "9".repeat(214)
    );
    let sandbox = Sandbox::with(&[("puzzles/b.toml", "variant = 'n-queens-up-to-symmetry'\nn = 8")]);
    sandbox.run("run").exits(0);
    sandbox.write(format!("puzzles/{}.toml", "x".repeat(120)), long);
    sandbox.run("check --html r.html").exits(1);
    // A frame can be narrower than Chromium lets a window be.
    let steps = "for (const width of [390, 800, 1250, 1280]) {
        const frame = document.body.appendChild(document.createElement('iframe'));
        frame.style = `width: ${width}px; height: 400px; border: 0`;
        const page = frame.contentDocument;
        page.open(); page.write('<!doctype html>' + document.head.outerHTML); page.close();
        page.body.append(...[...document.querySelectorAll('h1, details, nav, table')].map((part) => part.cloneNode(true)));
        const { scrollWidth, clientWidth } = page.documentElement;
        const isShown = (cell) => cell.offsetWidth > 0 && cell.scrollWidth <= cell.clientWidth + 1;
        seen.push([scrollWidth - clientWidth, [...page.querySelectorAll('td.puzzle, td.status, td.count')].filter(isShown).length]);
    }";
    assert_eq!(in_browser(&sandbox, steps), ["0,6"; 4]);
}

#[test]
fn markdown_counts_the_skipped_files() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "8"), ("puzzles/b.dat", "8"), ("puzzles/c.png", "")]);
    sandbox.run("run --markdown r.md").exits(0);
    assert!(sandbox.read("r.md").contains("Skipped 2 other files."), "{}", sandbox.read("r.md"));
}

#[cfg(unix)]
#[test]
#[ignore = "needs chromium"]
fn the_page_plots_the_count_against_what_varies() {
    let steps = "seen.push($('#plot').hidden); record('#axis option'); record('#plot circle title')";
    let plotted = |toml: &str| {
        let sandbox = Sandbox::with(&[("puzzles/a.toml", toml)]);
        sandbox.run("run --html r.html").exits(0);
        in_browser(&sandbox, steps)
    };
    assert_eq!(plotted("n = '3..5'"), ["false", "n", "a.toml#n=3: 0,a.toml#n=4: 2,a.toml#n=5: 10"]);
    let blocked =
        ["", "[1, 1]", "[1, 1], [1, 2]"].map(|cells| format!("[[puzzle]]\nn = 8\nblocked = [{cells}]\n"));
    assert_eq!(
        plotted(&blocked.concat()),
        ["false", "blocked cells", "a.toml#1: 92,a.toml#2: 88,a.toml#3: 80"]
    );
    assert_eq!(plotted("n = 8")[0], "true");
    assert_eq!(plotted("n = '24..26'\napprox = '10%'")[2].matches(": about ").count(), 3);
}
