// Has Hive's own type checker and evaluators answer expressions, without a metastore or MapReduce,
// which makes it about a thousand times faster than Hive's command line.
//
//     java -cp HIVE_JARS:. Evaluator NAMES TYPES ROWS_FILE ANSWERS_FILE < expressions
//
// For each line of input it writes one: "error CODE", or the type and each row's value, parted by
// tabs. "failed" stands for the values when a row throws.
import java.io.*;
import java.nio.file.*;
import java.util.*;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.ErrorMsg;
import org.apache.hadoop.hive.ql.exec.*;
import org.apache.hadoop.hive.ql.parse.*;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.lazy.*;
import org.apache.hadoop.hive.serde2.objectinspector.*;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.Text;

public class Evaluator {
  static final LazySimpleSerDe table = newSerDe();
  static final RowResolver columns = new RowResolver();
  static List<String> rows;

  static LazySimpleSerDe newSerDe() {
    try {
      return new LazySimpleSerDe();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  static String print(Object value, ObjectInspector type) throws IOException {
    if (value == null)
      return "NULL";
    if (!(type instanceof PrimitiveObjectInspector))
      return SerDeUtils.getJSONString(value, type);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    LazyUtils.writePrimitiveUTF8(
        bytes, value, (PrimitiveObjectInspector) type, false, (byte) 0, null);
    return bytes.toString("UTF-8");
  }

  static ExprNodeDesc check(Object tree) throws SemanticException {
    TypeCheckCtx context = new TypeCheckCtx(columns);
    ExprNodeDesc checked = TypeCheckProcFactory.genExprNode((ASTNode) tree, context).get(tree);
    if (checked == null)
      throw new SemanticException(context.getError());
    return checked;
  }

  static void scalar(ASTNode tree, List<String> answer) throws Exception {
    ExprNodeEvaluator<?> evaluator = ExprNodeEvaluatorFactory.get(check(tree));
    ObjectInspector type = evaluator.initialize(table.getObjectInspector());
    answer.add(type.getTypeName());
    for (String row : rows)
      answer.add(print(evaluator.evaluate(table.deserialize(new Text(row))), type));
  }

  static void aggregate(ASTNode call, List<String> answer) throws Exception {
    List<ExprNodeEvaluator<?>> arguments = new ArrayList<>();
    List<ObjectInspector> types = new ArrayList<>();
    for (Object argument : call.getChildren().subList(1, call.getChildCount())) {
      arguments.add(ExprNodeEvaluatorFactory.get(check(argument)));
      types.add(arguments.get(types.size()).initialize(table.getObjectInspector()));
    }
    GenericUDAFEvaluator evaluator =
        FunctionRegistry.getGenericUDAFEvaluator(call.getChild(0).getText(), types, false, false);
    ObjectInspector type =
        evaluator.init(GenericUDAFEvaluator.Mode.COMPLETE, types.toArray(new ObjectInspector[0]));
    answer.add(type.getTypeName());
    GenericUDAFEvaluator.AggregationBuffer state = evaluator.getNewAggregationBuffer();
    for (String row : rows) {
      Object[] values = new Object[arguments.size()];
      for (int i = 0; i < values.length; i++)
        values[i] = arguments.get(i).evaluate(table.deserialize(new Text(row)));
      evaluator.aggregate(state, values);
    }
    answer.add(print(evaluator.evaluate(state), type));
  }

  static String answer(String expression) {
    List<String> answer = new ArrayList<>();
    try {
      ASTNode tree = (ASTNode) new ParseDriver()
                         .parseSelect("select " + expression, null)
                         .getChild(0)
                         .getChild(0);
      if (tree.getType() == HiveParser.TOK_FUNCTION
          && FunctionRegistry.getFunctionNames().contains(tree.getChild(0).getText())
          && FunctionRegistry.getGenericUDAFResolver(tree.getChild(0).getText()) != null)
        aggregate(tree, answer);
      else
        scalar(tree, answer);
      answer.replaceAll(text -> text.replaceAll("[\t\r\n]", " "));
      return String.join("\t", answer);
    } catch (Exception | LinkageError | AssertionError | OutOfMemoryError e) {
      if (!answer.isEmpty())
        return answer.get(0) + "\tfailed";
      return "error " + ErrorMsg.getErrorMsg(e.getMessage()).getErrorCode();
    }
  }

  public static void main(String[] args) throws Exception {
    PrintStream out = new PrintStream(new FileOutputStream(args[3]), false, "UTF-8");
    HiveConf conf = new HiveConf();
    conf.set("hive.strict.checks.type.safety", "false");
    SessionState.setCurrentSessionState(new SessionState(conf));
    SessionState.get().setupQueryCurrentTimestamp();
    Properties properties = new Properties();
    properties.put("columns", args[0]);
    properties.put("columns.types", args[1]);
    table.initialize(conf, properties);
    for (StructField field :
        ((StructObjectInspector) table.getObjectInspector()).getAllStructFieldRefs()) {
      String name = field.getFieldName();
      columns.put("t", name,
          new ColumnInfo(name,
              TypeInfoUtils.getTypeInfoFromObjectInspector(field.getFieldObjectInspector()), "t",
              false));
    }
    rows = Files.readAllLines(Paths.get(args[2]));

    new BufferedReader(new InputStreamReader(System.in, "UTF-8"))
        .lines()
        .forEach(line -> out.println(answer(line)));
    out.flush();
  }
}
