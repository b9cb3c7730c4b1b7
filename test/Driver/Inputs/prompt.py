"""Types at hivec's prompt through a pseudo-terminal."""

import os
import pty
import select

child, terminal = pty.fork()
if child == 0:
    os.execvpe("hivec", ["hivec", "--home", "home"], {**os.environ, "TERM": "xterm", "NO_COLOR": "1"})


def type_and_expect(keys, *wanted):
    os.write(terminal, keys.encode())
    seen, start = "", 0
    for text in wanted:
        while text not in seen[start:]:
            assert select.select([terminal], [], [], 60)[0], f"waiting for {text!r}, saw {seen!r}"
            seen += os.read(terminal, 4096).decode()
        start = seen.index(text, start) + len(text)
    return seen


type_and_expect("", "hivec> ")
type_and_expect("create table kettles (capacity int);\n", "Time taken", "hivec> ")
type_and_expect("insert into kettles\n", "     > ")
type_and_expect("values (3);\n", "Time taken", "hivec> ")
type_and_expect("select * from kett\t", "kett", "les")
type_and_expect("where capac\t", "capac", "ity")
type_and_expect("> 1;\n", "|                3 |", "hivec> ")
type_and_expect("select capac\t", "capac", "ity")
type_and_expect("from kettles;\n", "3 |", "hivec> ")
type_and_expect("with w as (select named_struct('spout', 1) as parts)\n", "     > ")
type_and_expect("select 'x' from w k where k.par\t", "k.par", "ts")
type_and_expect("\b.sp\t", ".sp", "out")
type_and_expect("= leas\t", "leas", "t")
type_and_expect("(1, 2);\n", "| x ", "hivec> ")
type_and_expect("set hive.exec.dynamic.partition.m\t", "partition.m", "ode")
type_and_expect(";\n", "mode=strict", "hivec> ")
type_and_expect("help\n", "help NAME", "hivec> ")
type_and_expect("HELP substr;\n", "substr(text, start[, length])", "hivec> ")
type_and_expect("help hive.exec.parallel\n", "default", "false", "hivec> ")
type_and_expect("help kettles\n", "capacity int", "hivec> ")
type_and_expect("help nope\n", "no function, setting or table named 'nope'", "hivec> ")
type_and_expect("select 4 as\nhelp\n;\n", "|    4 |", "hivec> ")
assert "\x1b[0;1;31m" not in type_and_expect("select nope;\n", "[Error 10004]", "hivec> ")
type_and_expect("!set outputformat csv\n", "csv", "hivec> ")
type_and_expect("select 5 + 6;\n", "'11'", "hivec> ")
type_and_expect("set hive.cli.prompt=mine;\n", "mine> ")
type_and_expect("set hive.cli.print.current.db=true;\n", "mine (default)> ")
type_and_expect("reset hive.cli.print.current.db;\n", "mine> ")

many = "(select explode(split(space(99999), ' ')) as x)"
type_and_expect(f"select max(rand()) from {many} a cross join {many} b;\n", "b;")
select.select([], [], [], 0.5)
type_and_expect("\x03", "cancelled", "mine> ")
type_and_expect("select 6 * 7;\n", "42", "mine> ")
os.write(terminal, b"quit;\n")
assert os.waitpid(child, 0)[1] == 0
