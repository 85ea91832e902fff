/** What an entry of the original contest implements. */
public interface IEncontrarSequencia {
    PosicaoTO encontrar(String p, String t);
}
