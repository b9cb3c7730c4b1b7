package hivec.bridge;

import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.exec.WindowFunctionDescription;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;

/** Tells what kind of function a class is, and runs none of it. */
final class FunctionClass {
  /** In the order of those in SessionClasses.cpp. */
  private enum Kind { SCALAR, TABLE, AGGREGATE }

  private FunctionClass() {}

  /**
   * Writes the kind; whether it is deterministic, is stateful, and takes a window frame; and the
   * two texts of its description.
   */
  static void describe(Class<?> type, Output out) {
    UDFType traits = type.getAnnotation(UDFType.class);
    WindowFunctionDescription window = type.getAnnotation(WindowFunctionDescription.class);
    Description description = type.getAnnotation(Description.class);
    if (window != null && window.rankingFunction()) {
      throw new Failure.Refusal(
          Failure.Kind.NOT_IMPLEMENTED, "is a ranking function, which is not implemented");
    }
    out.count(kindOf(type).ordinal())
        .flag(traits == null || traits.deterministic())
        .flag(traits != null && traits.stateful())
        .flag(window == null || window.supportsWindow() && !window.pivotResult())
        .text(description == null ? "" : description.value())
        .text(description == null ? "" : description.extended());
  }

  /** Whether it gives a list for a window's partition, with an element for each row. */
  static boolean pivots(Class<?> type) {
    WindowFunctionDescription window = type.getAnnotation(WindowFunctionDescription.class);
    return window != null && window.pivotResult();
  }

  private static Kind kindOf(Class<?> type) {
    if (UDF.class.isAssignableFrom(type) || GenericUDF.class.isAssignableFrom(type)) {
      return Kind.SCALAR;
    }
    if (GenericUDTF.class.isAssignableFrom(type)) {
      return Kind.TABLE;
    }
    if (UDAF.class.isAssignableFrom(type) || GenericUDAFResolver.class.isAssignableFrom(type)) {
      return Kind.AGGREGATE;
    }
    for (Class<?> base = type; base != null; base = base.getSuperclass()) {
      if (base.getName().equals("org.apache.hadoop.hive.ql.udf.ptf.TableFunctionResolver")) {
        throw new Failure.Refusal(Failure.Kind.NOT_IMPLEMENTED,
            "is a partitioned table function, which is not implemented");
      }
    }
    throw new Failure.Refusal(Failure.Kind.NOT_A_FUNCTION,
        "is none of UDF, GenericUDF, GenericUDTF, UDAF and GenericUDAFResolver");
  }
}
