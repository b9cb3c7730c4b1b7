#include "Storage/Orc/Orc.h"

const hivec::FileFormat hivecFileFormat{hivec::makeOrcScan, hivec::makeOrcWriters};
