// Binds a call to a Java class of each kind. The types come from the class.
#pragma once

#include "Functions/Function.h"
#include "Jvm/Link.h"

namespace hivec::jvm {

/// A UDF or a GenericUDF.
BoundScalar bindScalarClass(Link Class, const CallSite &Call);
/// A GenericUDTF.
BoundTable bindTableClass(Link Class, const CallSite &Call);
/// A UDAF or a GenericUDAFResolver.
BoundAggregate bindAggregateClass(Link Class, const CallSite &Call);
/// The same with OVER. One that takes no frames sees whole partitions.
BoundWindow bindWindowClass(Link Class, const CallSite &Call, bool TakesFrames);

} // namespace hivec::jvm
