package hivec.bridge;

import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.security.HiveAuthenticationProvider;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;

/**
 * What Hive would give a class of its session: Configurations, a task's context, and a
 * SessionState. Making those takes longer than most statements do, so each is made only when a
 * class asks for it.
 */
final class SessionView {
  private static final String FIXED_TIME = "hive.test.currenttimestamp";
  /** The view of the call that a thread is in, and the one whose SessionState the thread has. */
  private static final ThreadLocal<SessionView> CURRENT = new ThreadLocal<>();
  private static final ThreadLocal<SessionView> INSTALLED = new ThreadLocal<>();
  private static final boolean HEARS_REQUESTS = listenForRequests();

  final UserLoader loader;
  private final Map<String, String> settings;
  private final Map<String, String> variables;
  private final String database;
  private final String user;
  private final String startTime;
  private final List<String> files = new ArrayList<>();

  private static final class HadoopDefaults {
    static final Configuration VALUES = new Configuration();

    static {
      VALUES.size(); // Reads its files, so that no copy has to.
    }
  }

  private static final class HiveDefaults {
    static final HiveConf VALUES = new HiveConf();
  }

  SessionView(Input in) {
    loader = UserLoader.get(in.count());
    settings = in.properties();
    variables = in.properties();
    database = in.text();
    user = in.text();
    startTime = in.text();
    for (int left = in.count(); left > 0; left--) {
      files.add(in.text());
    }
  }

  /**
   * Any helper of a class, and many of Hive's functions that it may extend, call
   * SessionState.get(). That reads a private ThreadLocal, before which this puts one that first
   * makes the state. False for a Hive that does not allow it.
   */
  private static boolean listenForRequests() {
    try {
      Field field = SessionState.class.getDeclaredField("tss");
      field.setAccessible(true);
      ThreadLocal<?> hives = (ThreadLocal<?>) field.get(null);
      field.set(null, new ThreadLocal<Object>() {
        @Override
        public Object get() {
          installState();
          return hives.get();
        }

        @Override
        public void remove() {
          hives.remove();
        }
      });
      return true;
    } catch (ReflectiveOperationException refused) {
      return false;
    }
  }

  private static void installState() {
    SessionView view = CURRENT.get();
    if (view != INSTALLED.get()) {
      INSTALLED.set(view);
      view.attachState();
    }
  }

  /**
   * Hive's registry of functions asks for the state while it is loaded, and does well without one.
   */
  static void loadFunctionRegistry() throws ClassNotFoundException {
    SessionView view = CURRENT.get();
    CURRENT.set(INSTALLED.get());
    try {
      Class.forName("org.apache.hadoop.hive.ql.exec.FunctionRegistry");
    } finally {
      CURRENT.set(view);
    }
  }

  /** Makes this the view of the thread's call. */
  void enter() {
    Thread.currentThread().setContextClassLoader(loader);
    CURRENT.set(this);
    if (!HEARS_REQUESTS) {
      installState();
    }
  }

  private void attachState() {
    HiveConf configuration = withSettings(new HiveConf(HiveDefaults.VALUES));
    SessionState state = new SessionState(configuration, user);
    state.setIsSilent(true);
    state.setCurrentDatabase(database);
    state.setHiveVariables(new HashMap<>(variables));
    // Hive takes the time from elsewhere than the clock only in its tests.
    configuration.set("hive.in.test", "true");
    configuration.set(FIXED_TIME, startTime);
    state.setupQueryCurrentTimestamp();
    configuration.set("hive.in.test", "false");
    configuration.set(FIXED_TIME, settings.getOrDefault(FIXED_TIME, ""));
    // Without an authenticator, Hive would set up its authorization and open a metastore for that.
    state.setAuthenticator((HiveAuthenticationProvider) Proxy.newProxyInstance(loader,
        new Class<?>[] {HiveAuthenticationProvider.class},
        (proxy, method, arguments)
            -> method.getName().equals("getUserName")  ? user
            : method.getName().equals("getGroupNames") ? new ArrayList<String>()
                                                       : null));
    SessionState.setCurrentSessionState(state);
    files.stream()
        .filter(path -> new File(path).exists())
        .forEach(path -> state.add_resource(SessionState.ResourceType.FILE, path));
  }

  private <T extends Configuration> T withSettings(T configuration) {
    configuration.setClassLoader(loader);
    settings.forEach(configuration::set);
    return configuration;
  }

  Configuration configuration() {
    return withSettings(new Configuration(HadoopDefaults.VALUES));
  }

  /** Calls configure(), as the task of this number does, if the object has one of its own. */
  void configure(Object function, Class<?> base, int task, Consumer<MapredContext> configure)
      throws NoSuchMethodException {
    if (function.getClass().getMethod("configure", MapredContext.class).getDeclaringClass()
        == base) {
      return;
    }
    JobConf job = withSettings(new JobConf(HadoopDefaults.VALUES));
    job.setInt("mapreduce.task.partition", task);
    job.set("mapreduce.task.attempt.id",
        String.format(Locale.ROOT, "attempt_local_0001_m_%06d_0", task));
    MapredContext context = MapredContext.init(true, job);
    context.setReporter(Reporter.NULL);
    configure.accept(context);
  }
}
