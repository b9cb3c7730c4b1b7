// The syntax of columns and storage formats, which both queries and DDL use.
#pragma once

#include "AST/Node.h"

namespace hivec::ast {

struct ColumnDef {
  Name Id;
  /// Ty is null where only names are listed: a view's columns, TRANSFORM ... AS a, b, and
  /// PARTITIONED BY (a, b).
  TypeName Type;
  String Comment;
};

/// ROW FORMAT SERDE when SerDe is there, else ROW FORMAT DELIMITED.
struct RowFormat {
  String SerDe;
  ArrayRef<Property> SerDeProperties;
  String Fields, Escape, CollectionItems, MapKeys, Lines, Null;
  SourceRange Range;
};

/// STORED AS Format, STORED AS INPUTFORMAT ... OUTPUTFORMAT ..., or STORED BY Handler.
struct FileFormat {
  Name Format; ///< TEXTFILE, ORC...: any name.
  String InputFormat, OutputFormat, InputDriver, OutputDriver;
  String SerDe;   ///< Only in ALTER ... SET FILEFORMAT.
  String Handler; ///< A class, or Hive 4's bare name, such as ICEBERG. Format may come with it.
  ArrayRef<Property> HandlerProperties; ///< WITH SERDEPROPERTIES
  SourceRange Range;
};

} // namespace hivec::ast
