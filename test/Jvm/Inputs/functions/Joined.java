package com.example;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.UDFArgumentLengthException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinaryStruct;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Joins values in their order. Like many real classes, it takes its constant only from the rows'
 * side, casts a partial result to LazyBinarySerDe's object, and spoils its buffer in terminate().
 */
public class Joined extends AbstractGenericUDAFResolver {
  @Override
  public GenericUDAFEvaluator getEvaluator(TypeInfo[] types) throws SemanticException {
    if (types.length > 2) {
      throw new UDFArgumentLengthException("it takes a value and a separator");
    }
    return new Evaluator();
  }

  /** Only an evaluator that is Serializable still has its constant when it merges. */
  public static class Kept extends AbstractGenericUDAFResolver {
    @Override
    public GenericUDAFEvaluator getEvaluator(TypeInfo[] types) {
      return new KeptEvaluator();
    }
  }

  public static class KeptEvaluator extends Evaluator implements java.io.Serializable {
    private static final long serialVersionUID = 1;

    /** Spark has other objects for a partial result. */
    @Override
    Object field(Object partial, int index) {
      return partials.getStructFieldsDataAsList(partial).get(index);
    }
  }

  static class Parts extends GenericUDAFEvaluator.AbstractAggregationBuffer {
    final List<String> texts = new ArrayList<>();
    long rows;
  }

  public static class Evaluator extends GenericUDAFEvaluator {
    private transient PrimitiveObjectInspector value;
    private transient ListObjectInspector partialTexts;
    transient StructObjectInspector partials;
    private String separator = ",";
    private String mode;

    @Override
    public ObjectInspector init(Mode given, ObjectInspector[] arguments) throws HiveException {
      super.init(given, arguments);
      mode = given.name();
      if (given == Mode.PARTIAL1 || given == Mode.COMPLETE) {
        value = (PrimitiveObjectInspector) arguments[0];
        if (arguments.length > 1) {
          separator =
              ((ConstantObjectInspector) arguments[1]).getWritableConstantValue().toString();
        }
      } else {
        partials = (StructObjectInspector) arguments[0];
        partialTexts =
            (ListObjectInspector) partials.getStructFieldRef("texts").getFieldObjectInspector();
      }
      ObjectInspector text = PrimitiveObjectInspectorFactory.javaStringObjectInspector;
      if (given == Mode.FINAL || given == Mode.COMPLETE) {
        return text;
      }
      return ObjectInspectorFactory.getStandardStructObjectInspector(Arrays.asList("rows", "texts"),
          Arrays.asList(PrimitiveObjectInspectorFactory.javaLongObjectInspector,
              ObjectInspectorFactory.getStandardListObjectInspector(text)));
    }

    @Override
    public AggregationBuffer getNewAggregationBuffer() {
      return new Parts();
    }

    @Override
    public void reset(AggregationBuffer buffer) {
      ((Parts) buffer).texts.clear();
      ((Parts) buffer).rows = 0;
    }

    @Override
    public void iterate(AggregationBuffer buffer, Object[] arguments) {
      ((Parts) buffer).rows++;
      if (arguments[0] != null) {
        ((Parts) buffer).texts.add(PrimitiveObjectInspectorUtils.getString(arguments[0], value));
      }
    }

    @Override
    public Object terminatePartial(AggregationBuffer buffer) {
      return new Object[] {((Parts) buffer).rows, ((Parts) buffer).texts};
    }

    Object field(Object partial, int index) {
      return ((LazyBinaryStruct) partial).getField(index);
    }

    @Override
    public void merge(AggregationBuffer buffer, Object partial) {
      ((Parts) buffer).rows += Long.parseLong(field(partial, 0).toString());
      for (Object text : partialTexts.getList(field(partial, 1))) {
        ((Parts) buffer).texts.add(text.toString());
      }
    }

    @Override
    public Object terminate(AggregationBuffer buffer) {
      String result =
          mode + " " + ((Parts) buffer).rows + ":" + String.join(separator, ((Parts) buffer).texts);
      reset(buffer);
      return result;
    }
  }
}
