package hivec.bridge;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.DefaultUDFMethodResolver;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** A UDF with evaluate() methods, as a GenericUDF. */
@SuppressWarnings("deprecation")
final class SimpleUdf extends GenericUDF {
  private final UDF udf;
  private Method method;
  private GenericUDFUtils.ConversionHelper conversion;
  private Object[] values;

  SimpleUdf(UDF udf) {
    this.udf = udf;
  }

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    List<TypeInfo> types = Arrays.asList(Types.of(arguments));
    method = obviousMethod(types);
    if (method == null) {
      method = udf.getResolver().getEvalMethod(types);
    }
    method.setAccessible(true);
    conversion = new GenericUDFUtils.ConversionHelper(method, arguments);
    values = new Object[arguments.length];
    return ObjectInspectorFactory.getReflectionObjectInspector(
        method.getGenericReturnType(), ObjectInspectorFactory.ObjectInspectorOptions.JAVA);
  }

  /**
   * The one method that takes just these types, or null. Hive's resolver would choose it too, but
   * first loads every built-in function, which takes longer than starting the JVM.
   */
  private Method obviousMethod(List<TypeInfo> types) {
    List<Method> exact = new ArrayList<>();
    for (Method candidate : udf.getClass().getMethods()) {
      if (candidate.getName().equals("evaluate")
          && types.equals(TypeInfoUtils.getParameterTypeInfos(candidate, types.size()))) {
        exact.add(candidate);
      }
    }
    return exact.size() == 1 && udf.getResolver().getClass() == DefaultUDFMethodResolver.class
        ? exact.get(0)
        : null;
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    for (int i = 0; i < values.length; i++) {
      values[i] = arguments[i].get();
    }
    try {
      return method.invoke(udf, conversion.convertIfNecessary(values));
    } catch (ReflectiveOperationException failure) {
      throw new HiveException(failure);
    } catch (IllegalArgumentException mismatch) {
      throw new Failure.Refusal(Failure.Kind.THREW,
          "cannot take these arguments in " + method
              + (Arrays.asList(values).contains(null) ? ": a primitive parameter cannot be NULL"
                                                      : ""));
    }
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString(udf.getClass().getSimpleName(), children);
  }
}
