#include "CLI/Tool.h"

int main(int Argc, char **Argv) { return hivec::runHivec(Argc, Argv); }
