package com.example;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.WindowFunctionDescription;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** A window function that sees a whole partition, and gives a list with each row's result. */
@WindowFunctionDescription(
    description = @Description(name = "countdown"), supportsWindow = false, pivotResult = true)
public class Countdown extends AbstractGenericUDAFResolver {
  @Override
  public GenericUDAFEvaluator getEvaluator(TypeInfo[] types) {
    return new Evaluator();
  }

  static class Rows extends GenericUDAFEvaluator.AbstractAggregationBuffer {
    final List<Integer> left = new ArrayList<>();
  }

  public static class Evaluator extends GenericUDAFEvaluator {
    @Override
    public ObjectInspector init(Mode mode, ObjectInspector[] arguments) throws HiveException {
      super.init(mode, arguments);
      return ObjectInspectorFactory.getStandardListObjectInspector(
          PrimitiveObjectInspectorFactory.javaIntObjectInspector);
    }

    @Override
    public AggregationBuffer getNewAggregationBuffer() {
      return new Rows();
    }

    @Override
    public void reset(AggregationBuffer buffer) {
      ((Rows) buffer).left.clear();
    }

    @Override
    public void iterate(AggregationBuffer buffer, Object[] arguments) {
      ((Rows) buffer).left.add(0, ((Rows) buffer).left.size());
    }

    @Override
    public Object terminatePartial(AggregationBuffer buffer) throws HiveException {
      throw new HiveException("only for windows");
    }

    @Override
    public void merge(AggregationBuffer buffer, Object partial) throws HiveException {
      throw new HiveException("only for windows");
    }

    @Override
    public Object terminate(AggregationBuffer buffer) {
      return ((Rows) buffer).left;
    }
  }
}
