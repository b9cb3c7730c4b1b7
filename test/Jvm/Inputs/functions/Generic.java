package com.example;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentLengthException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentTypeException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** GenericUDFs. */
public final class Generic {
  private Generic() {}

  abstract static class Named extends GenericUDF {
    @Override
    public String getDisplayString(String[] children) {
      return getStandardDisplayString(getClass().getSimpleName(), children);
    }
  }

  /** Gives its argument back as a plain Java object, so a value of any type goes there and back. */
  public static class Same extends Named {
    private transient ObjectInspector given;

    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
      if (arguments.length != 1) {
        throw new UDFArgumentLengthException("it takes one argument");
      }
      given = arguments[0];
      if (given.getCategory() == ObjectInspector.Category.UNION) {
        return given; // Hive cannot copy one.
      }
      return TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(
          TypeInfoUtils.getTypeInfoFromObjectInspector(given));
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) throws HiveException {
      Object value = arguments[0].get();
      return given.getCategory() == ObjectInspector.Category.UNION
          ? value
          : ObjectInspectorUtils.copyToStandardJavaObject(value, given);
    }
  }

  /** Says what it sees: each argument's type, whether it is constant, and its value. */
  public static class Seen extends Named {
    private transient ObjectInspector[] given;

    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) {
      given = arguments;
      return PrimitiveObjectInspectorFactory.javaStringObjectInspector;
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) throws HiveException {
      List<String> parts = new ArrayList<>();
      for (int i = 0; i < arguments.length; i++) {
        parts.add((given[i] instanceof ConstantObjectInspector ? "constant " : "")
            + given[i].getTypeName() + "="
            + SerDeUtils.getJSONString(arguments[i].get(), given[i]));
      }
      return String.join("; ", parts);
    }
  }

  /** Converts a value to the type that a constant names. */
  public static class As extends Named {
    private transient ObjectInspectorConverters.Converter converter;

    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
      if (!(arguments[1] instanceof ConstantObjectInspector)) {
        throw new UDFArgumentTypeException(1, "the type must be a constant");
      }
      String name = ((ConstantObjectInspector) arguments[1]).getWritableConstantValue().toString();
      ObjectInspector result = TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(
          TypeInfoUtils.getTypeInfoFromTypeString(name));
      converter = ObjectInspectorConverters.getConverter(arguments[0], result);
      return result;
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) throws HiveException {
      return converter.convert(arguments[0].get());
    }
  }

  /** Reads a setting, from a task's context or else from the session. */
  @UDFType(deterministic = false)
  public static class Setting extends Named {
    private String ofTask;
    private String ofSession;

    @Override
    public void configure(MapredContext context) {
      ofTask = context.getJobConf().get("example.colour")
          + context.getJobConf().get("mapred.task.partition");
    }

    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) {
      if (ofSession == null) {
        ofSession = SessionState.get().getConf().get("example.colour");
      }
      return PrimitiveObjectInspectorFactory.javaStringObjectInspector;
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) {
      return ofTask + "/" + ofSession;
    }
  }

  /** Only its helper names the session. */
  @UDFType(deterministic = false)
  public static class Where extends org.apache.hadoop.hive.ql.exec.UDF {
    public String evaluate() {
      return Lookup.describe();
    }
  }

  static final class Lookup {
    private Lookup() {}

    static String describe() {
      SessionState session = SessionState.get();
      return session.getCurrentDatabase() + " " + session.getHiveVariables().get("shade") + " "
          + session.list_resource(SessionState.ResourceType.FILE, null).size();
    }
  }

  /** Built-ins that read the session. */
  public static class Plus extends org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPPlus {}

  public static class Now extends org.apache.hadoop.hive.ql.udf.generic.GenericUDFCurrentTimestamp {
  }

  public static class User extends org.apache.hadoop.hive.ql.udf.generic.GenericUDFCurrentUser {}
}
