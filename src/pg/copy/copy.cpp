// COPY at a sequence's speed.
//
// COPY writes its rows in batches unless a default is volatile, and spares only nextval(): see
// contain_volatile_functions_not_nextval() in BeginCopyFrom(). So in a COPY's defaults, a generator
// is replaced with a stand-in that is labelled STABLE, and that takes a nextval() as an argument.
//
// If the stand-in were ever taken for stable elsewhere, ADD COLUMN would give all rows one id. So
// there are two guards:
//
// - the replacement is made only while BeginCopyFrom() prepares the defaults;
// - nextval() keeps the expression volatile for every other purpose. Its argument is a STABLE
//   function that returns null, which nothing folds away.
#include "pg/copy/copy.hpp"

#include "pg/generators/stamps.hpp"
#include "pg/server/nodes.hpp"
#include "pg/typeid/typeid.hpp"
#include "pg/types/id_kind.hpp"

namespace ulid {
namespace {

bool batch_copy = true;

// load_domaintype_info() plans a domain's constraints with pg_constraint open, and keeps the result
// for the rest of the connection. A default that is cast to the domain can be its first use.
bool is_loading_domain_constraints() {
    Relation constraints = RelationIdGetRelation(ConstraintRelationId);
    const bool is_open_elsewhere = constraints->rd_refcnt > 1;
    RelationClose(constraints);
    return is_open_elsewhere;
}

// The request does not say who asks. BeginCopyFrom() calls expression_planner(), which has no
// PlannerInfo, in a memory context named "COPY" that ends with the statement. If a later server
// renames that, COPY is slower and still right.
bool is_for_defaults_of_copy(const SupportRequestSimplify& request) {
    return request.root == nullptr && ActivePortal != nullptr &&
           ActivePortal->commandTag == CMDTAG_COPY &&
           std::strcmp(CurrentMemoryContext->name, "COPY") == 0 && !is_loading_domain_constraints();
}

bool may_call(Oid function) {
    return OidIsValid(function) &&
           object_aclcheck(ProcedureRelationId, function, GetUserId(), ACL_EXECUTE) == ACLCHECK_OK;
}

// The executor has checked the privilege on the stand-in, not on what it stands for. Any
// pointer in fn_extra says that this call site has passed.
void check_privilege(FunctionCallInfo fcinfo, const char* generator,
                     std::initializer_list<Oid> arguments) {
    if (fcinfo->flinfo->fn_extra != nullptr) return;
    if (!may_call(find_entry_point(fcinfo->flinfo->fn_oid, generator, arguments))) {
        aclcheck_error(ACLCHECK_NO_PRIV, OBJECT_FUNCTION, generator);
    }
    fcinfo->flinfo->fn_extra = fcinfo->flinfo;
}

}  // namespace

void define_batch_copy() {
    DefineCustomBoolVariable("ulid.batch_copy",
                             "Lets COPY write rows in batches when a default generates ids.",
                             nullptr, &batch_copy, true, PGC_USERSET, 0, nullptr, nullptr, nullptr);
}

SQL_FUNCTION(id_generator_support) {
    const auto* request = NODE_AS(SupportRequestSimplify, pointer_arg<Node>(fcinfo, 0));
    if (request == nullptr || !batch_copy || !is_for_defaults_of_copy(*request)) return no_answer();
    const FuncExpr* generator = request->fcall;
    const std::string_view name = entry_point_of(generator->funcid);
    const char* stand_in_name =
        psprintf("%.*s_in_copy", static_cast<int>(name.size()), name.empty() ? "" : name.data());
    const Oid stand_in =
        generator->args == NIL
            ? find_entry_point(generator->funcid, stand_in_name, {INTERNALOID})
            : find_entry_point(generator->funcid, stand_in_name, {TEXTOID, INTERNALOID});
    const Oid no_sequence = find_entry_point(generator->funcid, "id_no_sequence", {});
    if (!may_call(stand_in) || !may_call(no_sequence) || !may_call(F_NEXTVAL)) return no_answer();

    Node* null = as_node(
        makeFuncExpr(no_sequence, REGCLASSOID, NIL, InvalidOid, InvalidOid, COERCE_EXPLICIT_CALL));
    FuncExpr* replacement = boxed(*generator);
    replacement->funcid = stand_in;
    replacement->args =
        lappend(list_copy(generator->args), relabeled(call(F_NEXTVAL, INT8OID, null), INTERNALOID));
    PG_RETURN_POINTER(replacement);
}

SQL_FUNCTION(id_no_sequence) { PG_RETURN_NULL(); }

SQL_FUNCTION(gen_ulid_in_copy) {
    check_privilege(fcinfo, "gen_ulid", {});
    return to_datum(draw_ulid());
}

SQL_FUNCTION(gen_uuidv7_in_copy) {
    check_privilege(fcinfo, "gen_uuidv7", {});
    return to_datum(draw_uuidv7());
}

SQL_FUNCTION(gen_typeid_in_copy) {
    check_privilege(fcinfo, "gen_typeid", {TEXTOID});
    if (PG_ARGISNULL(0)) PG_RETURN_NULL();
    return draw_typeid(fcinfo);
}

}  // namespace ulid
