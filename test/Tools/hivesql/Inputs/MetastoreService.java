// Hive's own metastore handler, served on loopback alone: Hive's main program takes every address.
import java.net.InetSocketAddress;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

public class MetastoreService {
  public static void main(String[] args) throws Exception {
    HiveConf conf = new HiveConf();
    IHMSHandler handler = HiveMetaStore.newRetryingHMSHandler(
        new HiveMetaStore.HMSHandler("test", conf, false), conf, false);
    TServerSocket socket = new TServerSocket(new InetSocketAddress("127.0.0.1", 0));
    System.out.println(socket.getServerSocket().getLocalPort());
    new TThreadPoolServer(
        new TThreadPoolServer.Args(socket).processor(new ThriftHiveMetastore.Processor<>(handler)))
        .serve();
  }
}
