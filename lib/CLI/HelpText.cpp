#include "CLI/HelpText.h"

namespace hivec {

StringRef helpText() {
  return R"(hivec runs, explains and checks HiveQL, with no cluster.

usage: hivec [options] [FILE...]     no FILE: standard input, or a prompt on a terminal
       hivec init [DIR]              write a hivec.yaml for a repository
       hivec jobs [DIR|FILE...]      list the jobs, their values, and what was skipped
       hivec --check DIR|FILE...     report every error, with no data and no change on disk
       hivec --job NAME              run a job, with its variables and its database
       hivec impact DB.TABLE[.COLUMN] [DIR|FILE...]
                                     list what depends on it; --upstream: what it depends on
       hivec test [DIR|FILE...]      run *.test.yaml files
       hivec diff TABLE [PARTITION]  compare the local rows with the remote ones; --key COLUMNS pairs
                                     them, and --rows N shows that many of each kind
       hivec lsp                     serve an editor, as a language server on standard input and output
       hivec trash [list [ID...]]    list what statements dropped, removed or overwrote
       hivec trash restore ID...     put that back; --to DIR: put its files there instead
       hivec trash empty [ID...]     delete it for good

As in Hive:
  -f FILE                  run a script
  -e SQL                   run statements
  -i FILE                  run a script first, such as .hiverc
  -d, --define, --hivevar K=V
                           set a variable
  --hiveconf K=V           set a setting
  --database DB            start in this database
  -S, --silent             leave out times and progress
  -v, --verbose            echo each statement

What to do:
  --hive VERSION           follow Hive 2.3 (the default), 3.1 or 4.0; with test, a list such as
                           2.3,4.0 runs the tests under each, and shows the rows that differ
  --explain                print each statement's plan; nothing on disk changes
  --check                  print only diagnostics, and all of them
  --upgrade-to VERSION     with --check: also report what that Hive refuses or does otherwise
  --java-types             with --check, --explain or --emit: run Java classes, for their real types
  --syntax-only            only parse
  --emit=dot               with --explain: draw the plans for Graphviz
  --emit=lineage           print table and column lineage as JSON; lineage-dot: for Graphviz;
                           openlineage: as OpenLineage events
  --emit=spark-sql         translate the script to Spark SQL
  --engine spark           run the queries on Spark; --spark-master URL says where
  --create-tables          with --job: first create what it needs of the repository's tables

Where things are:
  --home DIR               holds metastore/ and warehouse/; default $HIVEC_HOME, else ./.hivec
  --temp                   use a throwaway home
  --mount PREFIX=DIR       map hdfs://..., s3a://... or an absolute prefix to a local directory
  --jar PATH               load Java functions and SerDes from this JAR, or folder of JARs
  --sandbox                keep every other path under the home, refuse shell commands, and load
                           only the JARs of --jar and hivec.yaml
  --config FILE            read this hivec.yaml, not the nearest one; --no-config: read none
  --hive-site FILE         read settings from a hive-site.xml

Production's catalog and data:
  --catalog URL            lay the home over a thrift://, postgresql:// or mysql:// metastore, or a
                           snapshot, which is only read; --no-catalog: not over hivec.yaml's
  --remote PREFIX          read s3a://..., hdfs://... or a path in place; writes stay in the home
  --remote-write PREFIX    read it, and really write there
  --save-catalog DIR       with --check: save the live tables that it used, as a snapshot

Output:
  --output FORMAT          tsv (the default), csv, json or table (the default at the prompt)
  --diagnostics=FORMAT     with --check: text, json or sarif
  -WNAME, -Wno-NAME        turn a warning on or off; -Werror makes warnings errors
  --update-baseline        with --check: record today's findings, so that only new ones are reported
  --baseline FILE          where they are recorded; --no-baseline: report them too
  --time-report            print the time of each phase and stage
  --update                 with test: rewrite the expected rows
  --case NAME              with test: run only the tests of this name, or pattern
  --junit FILE             with test: write a JUnit XML report
  --help, --version

Exit status: 0 success, 1 a statement failed, 2 bad usage, 3 a script could not be read.
)";
}

} // namespace hivec
