#include "Java/Conventions.h"

#include "Basic/Settings.h"

namespace hivec {

Conventions::Conventions(const Settings &Conf)
    : Features(Conf.dialect().Features), Zone(Conf.chosenZone()) {}

} // namespace hivec
