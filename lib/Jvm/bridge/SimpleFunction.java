package hivec.bridge;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.DefaultUDFMethodResolver;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** A UDF, which has evaluate() methods. */
final class SimpleFunction implements RowFunction {
  private static final int IMPOSSIBLE = 1 << 20;

  private final UDF udf;
  private final Method method;
  private final GenericUDFUtils.ConversionHelper conversion;

  SimpleFunction(UDF udf, Arguments arguments) throws UDFArgumentException, ClassNotFoundException {
    this.udf = udf;
    List<TypeInfo> types = Arrays.asList(arguments.types());
    Method obvious = obviousMethod(types);
    if (obvious == null) {
      SessionView.loadFunctionRegistry();
    }
    method = obvious != null ? obvious : udf.getResolver().getEvalMethod(types);
    method.setAccessible(true);
    Class<?>[] parameters = method.getParameterTypes();
    for (int i = 0; i < parameters.length; i++) {
      if (parameters[i] == String.class) {
        arguments.readAsString(i);
      }
    }
    conversion = new GenericUDFUtils.ConversionHelper(method, arguments.inspectors.clone());
  }

  /**
   * The one method that needs the fewest conversions, or null. Hive's resolver would choose it too,
   * but first loads every built-in function, which takes longer than starting the JVM. So that is
   * left with the ties and the refusals.
   */
  private Method obviousMethod(List<TypeInfo> types) {
    Method best = null;
    int fewest = IMPOSSIBLE;
    for (Method candidate : udf.getClass().getMethods()) {
      List<TypeInfo> parameters = candidate.getName().equals("evaluate")
          ? TypeInfoUtils.getParameterTypeInfos(candidate, types.size())
          : null;
      int total = parameters == null ? IMPOSSIBLE : 0;
      for (int i = 0; i < types.size() && total < IMPOSSIBLE; i++) {
        total += conversions(types.get(i), parameters.get(i));
      }
      if (total <= fewest) {
        best = total < fewest ? candidate : null;
        fewest = total;
      }
    }
    return udf.getResolver().getClass() == DefaultUDFMethodResolver.class ? best : null;
  }

  private static int conversions(TypeInfo given, TypeInfo taken) {
    if (given.equals(taken) || given.equals(TypeInfoFactory.voidTypeInfo)
        || TypeInfoUtils.doPrimitiveCategoriesMatch(given, taken)) {
      return 0;
    }
    if (given instanceof ListTypeInfo && taken instanceof ListTypeInfo) {
      return conversions(((ListTypeInfo) given).getListElementTypeInfo(),
          ((ListTypeInfo) taken).getListElementTypeInfo());
    }
    if (given instanceof MapTypeInfo && taken instanceof MapTypeInfo) {
      MapTypeInfo from = (MapTypeInfo) given;
      MapTypeInfo to = (MapTypeInfo) taken;
      return Math.max(conversions(from.getMapKeyTypeInfo(), to.getMapKeyTypeInfo()),
          conversions(from.getMapValueTypeInfo(), to.getMapValueTypeInfo()));
    }
    return taken.equals(TypeInfoFactory.unknownTypeInfo)
            || TypeInfoUtils.implicitConvertible(given, taken)
        ? 1
        : IMPOSSIBLE;
  }

  @Override
  public ObjectInspector result() {
    return ObjectInspectorFactory.getReflectionObjectInspector(
        method.getGenericReturnType(), ObjectInspectorFactory.ObjectInspectorOptions.JAVA);
  }

  @Override
  public Object evaluate(Object[] row) throws ReflectiveOperationException {
    Object[] converted = conversion.convertIfNecessary(row);
    try {
      return method.invoke(udf, converted);
    } catch (IllegalArgumentException mismatch) {
      throw new Failure.Refusal(Failure.Kind.THREW,
          "cannot take these arguments in " + method
              + (Arrays.asList(converted).contains(null) ? ": a primitive parameter cannot be NULL"
                                                         : ""));
    }
  }
}
