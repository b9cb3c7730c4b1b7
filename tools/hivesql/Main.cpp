#include "SchemaTools/Tool.h"

int main(int Argc, char **Argv) { return hivec::runHivesql(Argc, Argv); }
