<?php

use App\Models\Event;
use App\Models\Order;
use Illuminate\Support\Facades\Route;

Route::get('orders/{order}', fn (Order $order) => $order);
Route::get('events/{event}', fn (Event $event) => $event);
