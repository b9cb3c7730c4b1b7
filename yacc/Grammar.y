// HiveQL's grammar: its tokens, names and statements. Assemble.cmake fills in the keywords and
// appends the other files of this folder.
//
// Tokens have no values. An action reads a name or a string from its range: B.name(@1). A rule that
// matches nothing has no range, so an optional name or string is just a range too, and its rule
// narrows that range to the token: @$ = @2. A null list or pointer is an absent part.

%require "3.8"
%language "c++"
%expect 0
%locations
%define api.namespace {hivec}
%define api.parser.class {Grammar}
%define api.location.type {SourceRange}
%define api.value.type union
%define api.token.prefix {T_}
%define api.token.raw
%define parse.error custom
%define parse.lac full
%param {TokenStream &Tokens}
%parse-param {Builder &B}

%code requires {
#include "Parse/Builder.h"

namespace hivec {
class TokenStream;
} // namespace hivec
}

%code {
#include "Basic/Type.h"
#include "Parse/SyntaxError.h"
#include "Parse/TokenStream.h"

using namespace hivec::ast;

// Lookahead correction finds the tokens that an error can name as expected, but it follows every
// reduction twice. A quick pass tells the parser that it has been done already.
#define yylex(Value, Range, Tokens)                                                                \
  (yy_lac_established_ = (Tokens).IsQuick,                                                         \
   (Tokens).next(*(Range), [this](TokenKind Kind) { return yy_lac_check_(symbol_kind_type(Kind)); }))

// From the first to the last of the symbols that matched something.
#define YYLLOC_DEFAULT(Result, Symbols, Count)                                                     \
  do {                                                                                             \
    int First = 1, Last = (Count);                                                                 \
    while (First <= Last && !YYRHSLOC(Symbols, First).isValid())                                   \
      ++First;                                                                                     \
    while (First < Last && !YYRHSLOC(Symbols, Last).isValid())                                     \
      --Last;                                                                                      \
    (Result) = First > Last ? SourceRange()                                                        \
                            : span(YYRHSLOC(Symbols, First), YYRHSLOC(Symbols, Last));             \
  } while (false)

// Exceptions pass through the parser: the arena owns all that is on its stack.
#define YY_EXCEPTIONS 0

void hivec::Grammar::report_syntax_error(const context &Context) const {
  if (Tokens.IsQuick)
    throw Error(ErrorMsg::SYNTAX_ERROR, {}, {});
  symbol_kind_type Expected[YYNTOKENS];
  int Count = Context.expected_tokens(Expected, YYNTOKENS);
  throw describeSyntaxError(Tokens, ArrayRef(Expected, Count));
}

void hivec::Grammar::error(const SourceRange &Range, const std::string &Message) {
  throw Error(ErrorMsg::SYNTAX_ERROR, Range, Message);
}
}

// The first token says what is to be parsed.
%token PARSE_STATEMENT PARSE_QUERY PARSE_EXPRESSION

%token NAME "a name" TEXT "a string" DIGITS "an integer" NUMBER "a number" HEX "a hex number"
%token CHARSET HINT PATH_STEP "$elem$"
%token OPEN "(" CLOSE ")" OPEN_SQUARE "[" CLOSE_SQUARE "]" COMMA "," DOT "." COLON ":"
%token EQ "=" NE "<>" SAFE_EQ "<=>" LT "<" LE "<=" GT ">" GE ">="
%token PLUS "+" DASH "-" STAR "*" SLASH "/" MODULO "%" AMPERSAND "&" BAR "|" BARS "||" CARET "^"
%token TILDE "~"
%token QUESTION "?"

// TokenStream gives these for a word that one token of lookahead would leave ambiguous.
%token UNIT "an interval's unit"
%token IS_BEFORE_DISTINCT NOT_BEFORE_ENFORCED MAP_BEFORE_KEYS STORED_BEFORE_DIRECTORIES

// The IS of IS NULL or IS TRUE, under Feature::LooseIsTests.
%token LOOSE_IS

// A variable without a value. It reaches the grammar only as a type; see Readings.h.
%token VARIABLE

%token @KEYWORDS@

// A rule marked SHORTEST yields to a longer one that goes on with a token of the next line.
%precedence SHORTEST
%precedence NAME @PLAIN_KEYWORDS@ IGNORE RESPECT MAP "," ")"
%left OR
%left AND
%precedence NOT
%left "|"
%left "&"
%left "||"
%left "+" "-"
%left "*" "/" "%" DIV
%left "^"

%%

start
  : PARSE_STATEMENT statement   { B.Result = B.at($2, @2); }
  | PARSE_STATEMENT explain     { B.Result = B.at($2, @2); }
  | PARSE_QUERY query           { B.Result = $2; }
  | PARSE_EXPRESSION expr       { B.Result = $2; }
  ;

%type <ast::Stmt *> statement;
statement
  : data_statement | transaction_statement | ddl_statement | alter_statement | show_statement
  | utility_statement | auth_statement | prepared_statement
  ;

%type <ast::ExplainStmt *> explain explain_options;
explain
  : explain_options statement       { $$ = $1; $$->Body = B.at($2, @2); }
  ;

explain_options
  : EXPLAIN                         { $$ = B.make<ExplainStmt>(); }
  | explain_options explain_option  { $$ = $1; B.addExplainOption(*$$, @2); }
  ;

explain_option: NAME | EXTENDED | FORMATTED | AUTHORIZATION | ANALYZE | REWRITE | LOCKS | ONLY;

name
  : NAME
  @PLAIN_KEYWORD_RULES@
  ;

opt_name: %empty | name;
opt_alias: %empty | alias;
alias: name | AS name { @$ = @2; };
name_or_text: name | TEXT;

%type <ArrayRef<ast::Name> *> names name_list opt_name_list;
names
  : name %prec SHORTEST { $$ = B.list(B.name(@1)); }
  | names "," name      { $$ = B.append($1, B.name(@3)); }
  ;
name_list: "(" names ")" { $$ = $2; };
opt_name_list: %empty { $$ = nullptr; } | name_list;

%type <ast::TableName *> table_name;
table_name
  : name                { $$ = B.box(B.tableName({}, @1)); }
  | name "." name       { $$ = B.box(B.tableName(@1, @3)); }
  ;

%type <bool> if_exists if_not_exists opt_local opt_extended;
if_exists: %empty { $$ = false; } | IF EXISTS { $$ = true; };
if_not_exists: %empty { $$ = false; } | IF NOT EXISTS { $$ = true; };
opt_local: %empty { $$ = false; } | LOCAL { $$ = true; };
opt_extended: %empty { $$ = false; } | EXTENDED { $$ = true; };
opt_comment: %empty | COMMENT TEXT { @$ = @2; };
opt_location: %empty | LOCATION TEXT { @$ = @2; };
opt_table: %empty | TABLE;
database: DATABASE | SCHEMA;

%type <ArrayRef<ast::Property> *> properties property_pairs property_keys opt_table_properties;
%type <ArrayRef<ast::Property> *> opt_serde_properties;
properties: "(" property_pairs ")" { $$ = $2; };
property_pairs
  : TEXT "=" TEXT                       { $$ = B.list(B.property(@1, @3)); }
  | property_pairs "," TEXT "=" TEXT    { $$ = B.append($1, B.property(@3, @5)); }
  ;
property_keys
  : TEXT                                { $$ = B.list(B.property(@1, {})); }
  | property_keys "," TEXT              { $$ = B.append($1, B.property(@3, {})); }
  ;
opt_table_properties: %empty { $$ = nullptr; } | TBLPROPERTIES properties { $$ = $2; };
opt_serde_properties: %empty { $$ = nullptr; } | WITH SERDEPROPERTIES properties { $$ = $3; };

%type <ast::PartitionSpec *> partition opt_partition partition_filter;
%type <ArrayRef<ast::PartitionValue> *> partition_values;
%type <ast::PartitionValue *> partition_value;
partition: partition_filter { $$ = $1; B.requireEqualities(*$$); };
opt_partition: %empty { $$ = nullptr; } | partition;
partition_filter: PARTITION "(" partition_values ")" { $$ = B.box(PartitionSpec{*$3, @$}); };
partition_values
  : partition_value                         { $$ = B.list(*$1); }
  | partition_values "," partition_value    { $$ = B.append($1, *$3); }
  ;
partition_value
  : name                                    { $$ = B.box(PartitionValue{B.name(@1)}); }
  | name comparison signed_constant         { $$ = B.partitionValue(@1, $2, $3); }
  | name LIKE signed_constant               { $$ = B.box(PartitionValue{B.name(@1), "like", $3}); }
  ;
