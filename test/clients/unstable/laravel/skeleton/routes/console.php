<?php

use App\Models\Event;
use App\Models\Note;
use App\Models\Order;
use Illuminate\Contracts\Http\Kernel;
use Illuminate\Http\Request;
use Illuminate\Pagination\Cursor;
use Illuminate\Support\Facades\Artisan;
use Illuminate\Support\Facades\DB;

$models = ['orders' => Order::class, 'events' => Event::class];

Artisan::command('check:keys', function () use ($models) {
    $expect = fn ($found, $wanted) => throw_if($found !== $wanted, json_encode(['got' => $found, 'not' => $wanted]));
    $get = fn ($path) => app(Kernel::class)->handle(Request::create($path, server: ['HTTP_ACCEPT' => 'application/json']));
    foreach ($models as $path => $model) {
        $row = $model::create(['total' => 1]);
        $row->update(['total' => 2]);
        $model::insert([['total' => 3], ['total' => 4]]);
        $row->refresh()->save();
        $expect($model::orderBy('id')->pluck('total')->all(), [2, 3, 4]);
        $expect($row->created_at->diffInMinutes(absolute: true) < 1, true);
        $expect($get("/api/$path/$row->id")->getData()->id, $row->id);
        $expect($get("/api/$path/junk")->getStatusCode(), 404);
        $keys[] = $row->id;
    }
    $note = Note::with('order', 'event')->find(Note::create(['order_id' => $keys[0], 'event_id' => $keys[1]])->id);
    $expect([$note->order->id, $note->event->id], $keys);
    $this->line('all is well');
});

Artisan::command('check:by-time {table}', function (string $table) use ($models) {
    $model = $models[$table];
    $last = $model::where('total', 10000)->sole();
    $cursor = new Cursor(['created_at' => (string) $last->created_at, 'id' => $last->id]);
    $counts = array_map(fn ($query) => DB::disconnect() ?? count($query()), [
        fn () => $model::whereBetween('created_at', ['2026-01-05 10:00:00', '2026-01-05 10:59:59'])->get(),
        fn () => $model::latest('created_at')->take(20)->get(),
        fn () => $model::whereDate('created_at', '2026-01-05')->get(),
        fn () => $model::latest('created_at')->orderByDesc('id')->cursorPaginate(20, cursor: $cursor),
    ]);
    $this->line(implode(' ', $counts));
});
