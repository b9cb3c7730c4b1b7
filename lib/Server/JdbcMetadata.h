// The results of JDBC's DatabaseMetaData calls. An empty pattern or name matches everything.
#pragma once

#include "Server/Service.h"

namespace hivec::jdbc {

StatementResult catalogs();
StatementResult tableTypes();
StatementResult typeInfo();
StatementResult functions(StringRef Pattern);
StatementResult schemas(Transaction &Txn, StringRef Pattern);
StatementResult tables(Transaction &Txn, StringRef Schemas, StringRef Tables,
                       ArrayRef<std::string> Types);
StatementResult columns(Transaction &Txn, StringRef Schemas, StringRef Tables, StringRef Columns);
StatementResult primaryKeys(Transaction &Txn, StringRef Schema, StringRef Table);
StatementResult crossReference(Transaction &Txn, StringRef ParentSchema, StringRef ParentTable,
                               StringRef ForeignSchema, StringRef ForeignTable);

} // namespace hivec::jdbc
